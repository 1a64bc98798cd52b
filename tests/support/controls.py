"""Another value for each control of a figure."""


def changes(description):
    """Yield values that move one control at a time: every other option, for a choice."""
    for control in description["controls"]:
        if control["label"] == "Probe":  # it changes only read-outs, and has a test of its own
            continue
        for value in other_values(control):
            yield {control["key"]: value}


def other_values(control):
    kind, value = control["kind"], control["value"]
    if kind == "slider":
        steps = max(1, round((control["max"] - control["min"]) / control["step"] * 0.15))
        away = steps * control["step"]
        return [round(value + away if value + away <= control["max"] else value - away, 6)]
    if kind in ("choice", "model"):
        return [option for option in control["options"] if option != value]
    if kind in ("point", "orbit"):
        return [[value[0] + 17, value[1] - 13]]
    if kind == "keys":
        return [control["keys"][:1]]
    if kind == "text":
        return [value.replace("2.3", "3.3")]
    return [not value]  # a toggle, or a press of a button
