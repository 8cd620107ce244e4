"""Build, serve, test and time Bayescalc. Needs Python 3.11+ and Node; the rest is installed in the checkout."""

import argparse
import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (it is the older Python that must be told)
        return sys.exit("Bayescalc needs Python 3.11 or later.")
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--plain", action="store_true", help="leave out the memory snapshot and quick_imports")
    parser = argparse.ArgumentParser(description=__doc__, parents=[shared])
    add = partial(parser.add_subparsers(dest="command").add_parser, parents=[shared])
    add("build", help="write the site to dist/ (the default)")
    add("serve", help="build, then serve the page").add_argument("--port", type=int, default=8000)
    add("test", help="build, lint and run every test; other arguments go to pytest alone")
    add("bench", help="time the product beside its peers").add_argument("groups", nargs="*")
    options, pytest_arguments = parser.parse_known_args()
    if pytest_arguments and options.command != "test":
        parser.error(f"unrecognized arguments: {' '.join(pytest_arguments)}")

    from tooling import install

    if not install.inside_environment():
        return install.rerun_in_environment("test" if options.command in ("test", "bench") else "build")

    from tooling import site

    site.build(plain="plain" in options)
    if options.command == "serve":
        from tooling import server

        server.serve(options.port)
    elif options.command == "test":
        from tooling import checks

        return checks.run_all(pytest_arguments)
    elif options.command == "bench":
        from tooling import bench

        bench.run(options.groups)
    return 0


if __name__ == "__main__":
    sys.exit(main())
