"""The `rasterlab` command. Each subcommand imports only what it needs, so all start quickly."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from rasterlab.errors import RasterlabError


def serve_site(arguments: argparse.Namespace) -> None:
    from rasterlab.hosts.serve import serve

    serve(arguments.port, arguments.pages)


def build(arguments: argparse.Namespace) -> None:
    from rasterlab.hosts.build import build_site

    for warning in build_site(arguments.site, arguments.pages):
        print(f"rasterlab: warning: {warning}", file=sys.stderr)
    print(f"Built {arguments.site}")


def list_lessons(arguments: argparse.Namespace) -> None:
    from rasterlab import lessons

    print("\n".join(lessons.ALL_NAMES if arguments.all else lessons.NAMES))


def render(arguments: argparse.Namespace) -> None:
    from rasterlab.hosts.render import Subject, animation, check_output, save, still

    output, time = arguments.output, arguments.time
    check_output(output)
    subject = Subject(arguments.subject, arguments.size, arguments.scale)
    values = dict(map(subject.read_setting, arguments.set))
    if output.suffix.lower() == ".gif":
        data = animation(subject, time, values, arguments.duration, arguments.fps)
    else:
        data = still(subject, time, values)
    save(subject, data, output)


def number(kind: type[int | float], lowest: float, highest: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if lowest <= kind(text) <= highest:
                return kind(text)
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"expected {noun} from {lowest} to {highest}: {text!r}")

    return parse


def folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text!r}")
    return Path(text)


def setting(text: str) -> str:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f'expected "Label=value": {text!r}')
    return text


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]+)x([0-9]+)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected WIDTHxHEIGHT, such as 1280x720: {text!r}")
    return int(match[1]), int(match[2])


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"rasterlab: error: {message} (see `{self.prog} --help`)\n")


def make_parser() -> Parser:
    parser = Parser(prog="rasterlab", description="A NumPy 3D rasterizer for live tutorials.")
    parser.add_argument("--version", action="version", version=f"rasterlab {version('rasterlab')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], summary: str) -> Parser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(run=run)
        return subparser

    add = command("serve", serve_site, "serve the course or your pages locally").add_argument
    add("pages", nargs="?", type=folder, metavar="FOLDER", help="your own pages, or a built site")
    add("-p", "--port", type=number(int, 0, 65535), help="default: 8000, or any free port")

    add = command("build", build, "write a self-contained site for static hosting").add_argument
    add("site", type=Path, metavar="SITE", help="the folder to write; your files there are safe")
    add("--from", dest="pages", type=folder, metavar="FOLDER", help="your pages, not the course")

    add = command("lessons", list_lessons, "list the lessons' names").add_argument
    add("--all", action="store_true", help="also the opening figure, steppers and exercises")

    add = command("render", render, "draw a lesson, sketch or model to PNG or GIF").add_argument
    add("subject", metavar="LESSON|SKETCH.py|MODEL")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .png or .gif file")
    add("--time", type=number(float, 0, 86400), default=0, help="in seconds (default: 0)")
    add(
        "--set",
        type=setting,
        action="append",
        default=[],
        metavar='"Label=value"',
        help="set a control; repeat it for several",
    )
    add("--scale", type=number(int, 1, 64), default=1, help="magnify each pixel (default: 1)")
    add("--size", type=size, metavar="WxH", help="of a model's picture (default: 640x480)")
    add("--duration", type=number(float, 0.01, 3600), default=5, help="a GIF's (default: 5 s)")
    add("--fps", type=number(float, 1, 50), default=25, help="a GIF's frame rate (default: 25)")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = make_parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (RasterlabError, OSError) as error:
        print("rasterlab: error:", *str(error).split(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("rasterlab: interrupted", file=sys.stderr)
        return 130
    return 0
