"""`qtgames convert` makes a playable HQ map from a Tiled map or GeoJSON."""

import json
import os
import re
from pathlib import Path

import click

from qtgames.cli.arguments import check_output, force_option, json_option
from qtgames.files.file_kinds import FileKind
from qtgames.files.problems import BadFile, quote
from qtgames.files.saving import save_bytes
from qtgames.records.content import locate, save_content
from qtgames_designer.importing.conversion import ImportOptions, UnknownTerrain, convert
from qtgames_designer.importing.placing import Size


def _read_size(ctx: click.Context, parameter: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*([1-9][0-9]{1,6})\s*[x×,]\s*([1-9][0-9]{1,6})\s*", text.lower())):
        raise click.BadParameter(f"must be a width and a height of 10 or more, like 1200x800, not {quote(text)}")
    return int(found[1]), int(found[2])


@click.command()
@click.argument("source", metavar="IN")
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--terrain", metavar="NAME", help="The terrain of the areas that name none. Otherwise they are left out.")
@click.option("--size", callback=_read_size, metavar="WxH", help="Fit it to a map of this size.")
@click.option("--flat", "is_flat", is_flag=True, help="Small coordinates are not longitude and latitude.")
@force_option
@json_option
def command(
    source: str, out: Path, terrain: str | None, size: Size | None, is_flat: bool, force: bool, as_json: bool
) -> None:
    """Make a playable HQ map from a Tiled map or from GeoJSON.

    A qtgames map has its outlines repaired and its armies completed. An earlier map at OUT is kept as OUT.bak.
    """
    try:
        path = locate(source)
        conversion = convert(path, ImportOptions(terrain, size, is_flat))
    except UnknownTerrain as error:
        raise click.BadParameter(str(error), param_hint="--terrain") from error
    except BadFile as error:
        raise error.in_file(source) from error
    draft, report = conversion
    if os.path.exists(out) and out.samefile(path) and not conversion.is_of_own_map:  # noqa: PTH110 (it never raises)
        raise BadFile.because("is the file that is being converted, so choose another name").in_file(out)
    width, height = draft.map_header.size
    backup = _back_up(out, force) if check_output(out, FileKind.MAP, force) is FileKind.MAP else None
    save_content(draft.game, draft.to_json(), out, force)
    if backup:
        click.echo(f"Replaced the earlier map in {out}, which is kept as {backup}.", err=as_json)
    if as_json:
        click.echo(
            json.dumps({"file": str(out), "backup": backup and str(backup), "size": [width, height]} | report.to_json())
        )
    else:
        what = "a playable map" if draft.regions else "an empty map, with only the armies,"
        click.echo("\n".join([*report.lines(), f"Wrote {out}: {what} of {width:g}×{height:g}."]))
    if report.nameless and terrain is None:
        click.echo(f"{source}: warning: --terrain NAME would take the areas that name no terrain", err=True)


def _back_up(out: Path, force: bool) -> Path:
    backup = out.with_name(f"{out.name}.bak")
    check_output(backup, FileKind.MAP, force)
    try:
        save_bytes(backup, out.read_bytes())
    except OSError as error:
        raise BadFile.because(f"cannot be read: {error.strerror}").in_file(out) from error
    return backup
