from __future__ import annotations

from pathlib import Path

import click

from speechgrid.cli import options


@click.command("cache")
@options.cache
@click.option("--prune", is_flag=True, help="Remove entries that no build has used lately.")
@click.option("--days", type=click.FloatRange(0), default=30, show_default=True, help="How lately; 0 removes all.")
def command(cache: Path | None, prune: bool, days: float) -> None:
    """Show the cache, or prune it. Paid takes and listening verdicts are not in it, and models stay."""
    from speechgrid.core.cache import Cache
    from speechgrid.core.paths import cache_dir

    store = Cache(cache_dir(cache))
    if prune:
        removed = store.prune(days)
        click.echo(f"Removed {removed.entries:,} entries, {removed.size_bytes / 1e6:,.1f} MB.")
    click.echo(store.folder)
    for stage, usage in store.usage().items():
        click.echo(f"  {stage:<12}{usage.entries:>10,} entries{usage.size_bytes / 1e6:>12,.1f} MB")
    for kept in ("models", "sounds"):
        size_bytes = sum(path.stat().st_size for path in (store.folder / kept).rglob("*") if path.is_file())
        click.echo(f"  {kept:<12}{'not pruned':>18}{size_bytes / 1e6:>12,.1f} MB")
