"""The `build-dataset` command. Exit 0 is success, 1 a failed check or an outside failure, and 2 bad input."""

from __future__ import annotations

import atexit
import gc
import importlib
import io
import keyword
import os
import sys
from pathlib import Path
from typing import Any

import click

from speechgrid.core.errors import SpeechgridError, suggest
from speechgrid.core.paths import bundled_recipes

_COMMANDS = (
    *("build", "plan", "validate", "init", "list", "attributes", "voices", "cache"),
    *("push", "diff", "import", "export", "audit", "review", "record", "run", "score", "compare", "arena"),
)
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At the default, a fifth of a large plan's time goes to the collector.


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) or cmd_name == "list" else cmd_name
        return importlib.import_module(f"speechgrid.cli.{module}").command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`build-dataset RECIPE` is short for `build-dataset build RECIPE`."""
        if args and args[0] not in (*_COMMANDS, "-h", "--help", "--version"):
            is_recipe = args[0] in bundled_recipes() or Path(args[0]).exists()
            if not is_recipe and (hint := suggest(args[0], [*_COMMANDS, *bundled_recipes()])):
                raise click.UsageError(f"{args[0]!r} is neither a command nor a recipe.{hint}", ctx)
            args = ["build", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # Or the interpreter walks every object once more before it exits.
        if isinstance(sys.stdout, io.TextIOWrapper):
            # The locale's encoding may lack Chinese. Files and pipes get UTF-8, and a terminal what it can show.
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except SpeechgridError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.exit_code)
        except KeyboardInterrupt:
            click.echo("\nStopped. Finished work is kept: run the command again to resume.", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(1)


@click.group("build-dataset", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="speechgrid", message="speechgrid %(version)s")
def main() -> None:
    """Build speech benchmarks whose clips differ in one known way, and check every label against the audio.

    `build-dataset RECIPE` is short for `build-dataset build RECIPE`. Try: build-dataset echomind --limit 20
    """
