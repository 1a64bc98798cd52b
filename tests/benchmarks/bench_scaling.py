"""What ten times the work costs, and full-screen translucent layers."""

# what grows -> the case, and its smaller size
GROWTH = {
    "triangles": ("shaded", 50_000),
    "pixels": ("many_pixels", 640 * 480),
    "objects": ("many_objects", 200),
}
ABOUT = 1.15  # "about ten times" leaves this much room for caches and noise


def run(bench):
    for host, evaluate in bench.hosts().items():
        for what, (case, size) in GROWTH.items():
            label = f"10x the {what}, {host}"
            if bench.wants(label):
                calls = (case, size), (case, 10 * size)
                times = evaluate(f"milliseconds(*{calls}, budget=1)")
                memory = [evaluate(f"megabytes{call}") for call in calls]
                compare(bench, f"{label}: time", times, "ms", 10)
                compare(bench, f"{label}: memory", memory, "MB", 10)
        label = f"translucent panes, {host}"
        if bench.wants(label):
            one, four, sixteen = evaluate(f"milliseconds(*{[('panes', n) for n in (1, 4, 16)]})")
            compare(bench, f"4 {label}, against 1", (one, four), "ms", 4)
            compare(bench, f"16 {label}, against 4", (four, sixteen), "ms", 4)


def compare(bench, label, figures, unit, growth):
    small, large = figures
    note = f"{small:.1f} -> {large:.1f} {unit}"
    bench.row(label, large / small, "x", at_most=growth * ABOUT, note=note)
