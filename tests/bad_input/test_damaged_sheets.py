"""A damaged sheet is refused, or else gives a game that the kernels have room for."""

import struct
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import damage
import room
from bentosim.setup.variant import Variant as Bento
from islandsim.content.box.parts import PARTS
from islandsim.content.decks import BUNDLED_DECKS
from islandsim.content.roster import ROSTER_LAYOUT
from islandsim.content.variant import Variant as Island
from simcore.inputs.errors import InputError
from simcore.inputs.sheets import read_sheets

ROSTER = damage.rows_of(Path(__file__).parents[2] / "examples" / "roster.csv")
SAVED = Path(damage.__file__).parent / "sheets"
PIRATES = [
    ["name", "steal hands", "grabs", "shield", "tokens per grab", "starts ready", "bonus points", "notes"],
    ["Law", "2", "", "yes", "", "", "-3", "A surgeon."],
    ["Brook", "", "3", "", "1", "x", "", ""],
]
WORKBOOKS = [damage.as_xlsx(ROSTER), (SAVED / "roster.ods").read_bytes()]

fewer = settings(damage.in_one_folder, max_examples=settings().max_examples // 4)  # each reads the whole game


@pytest.fixture
def saved(tmp_path):
    def file(content):
        (tmp_path / "sheet").write_bytes(content)
        return tmp_path / "sheet"

    return file


@fewer
@given(damage.sheets(ROSTER))
def test_a_roster(saved, content):
    with damage.or_refused():
        variant = Island.read(roster=saved(content))
        room.check_fights(variant)
        room.check_box(variant.box)


@fewer
@given(damage.sheets(damage.rows_of(BUNDLED_DECKS)))
def test_decks(saved, content):
    with damage.or_refused():
        room.check_fights(Island.read(decks=saved(content)))


@pytest.mark.parametrize(
    "sheets", [damage.sheets(damage.rows_of(part.bundled)) for part in PARTS], ids=[part.name for part in PARTS]
)
@fewer
@given(st.data())
def test_a_sheet_of_the_box(saved, sheets, data):
    with damage.or_refused():
        room.check_box(Island.read(box=[saved(data.draw(sheets))]).box)


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_a_sheet_of_the_box_with_more_rows_than_a_set_can_hold(saved, part):
    rows = damage.rows_of(part.bundled)
    with damage.or_refused():
        room.check_box(Island.read(box=[saved(damage.as_csv(rows + damage.multiplied(rows[-1], 64)))]).box)


@damage.in_one_folder
@given(damage.sheets(PIRATES))
@example(content=damage.as_csv(PIRATES + damage.multiplied(PIRATES[1], 20)))
def test_pirates(saved, content):
    with damage.or_refused():
        room.check_table(Bento.read(saved(content)))


@pytest.mark.parametrize(
    "workbooks",
    [
        *map(damage.archives, WORKBOOKS),
        damage.contents(*WORKBOOKS),
        damage.contents((SAVED / "roster.xls").read_bytes()),
    ],
    ids=["within xlsx", "within ods", "zip", "xls"],
)
@damage.in_one_folder
@given(st.data())
def test_the_bytes_of_a_workbook(saved, workbooks, data):
    with damage.or_refused():
        [sheet] = read_sheets([(saved(data.draw(workbooks)), ROSTER_LAYOUT)])
        assert sheet.rows or sheet.problems


def test_an_xls_with_one_wrong_byte_is_refused_quietly(saved, capfd):
    content = bytearray((SAVED / "roster.xls").read_bytes())
    content[3118] = 255
    with pytest.raises(InputError):
        read_sheets([(saved(content), ROSTER_LAYOUT)])
    assert capfd.readouterr() == ("", "")


def test_an_xls_whose_sectors_run_in_a_circle_is_called_damaged(saved, capfd):
    content = bytearray((SAVED / "libreoffice.xls").read_bytes())
    [links] = struct.unpack_from("<i", content, 60)  # the sector that chains the small sectors
    struct.pack_into("<i", content, 512 * (links + 1), 0)
    struct.pack_into("<ii", content, content.index("Workbook".encode("utf-16-le")) + 116, 0, 100)  # its start and size
    with pytest.raises(InputError, match="it is damaged"):
        read_sheets([(saved(content), ROSTER_LAYOUT)])
    assert capfd.readouterr() == ("", "")
