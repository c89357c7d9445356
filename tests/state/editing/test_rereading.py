from dataclasses import replace

from regress.data.reading.outcome import read_file
from regress.data.reading.source import Options, Source
from regress.state.document import Document
from regress.state.editing.edits import set_cell
from regress.state.editing.grouping import with_groups_by_hand
from regress.state.editing.rereading import drops_changes, on_its_axes, read_again
from regress.state.editing.uncertainties import with_typed_uncertainty
from regress.state.keys import KEYS
from regress.steps import finish

FILE = "Длина;b;c;g\n1;9;3;p\n2;4;1;q\n3;6;4;p\n4;8;2;q\n5;1;5;p\n".encode("cp1251")


def outcome_of(options=None, **more):
    return finish(read_file(Source("data", FILE), replace(options or Options(), **more)))


def document_of(outcome, **parts):
    document = Document.of(outcome.reading)
    return replace(document, title="Springs", model=replace(document.model, **parts))


def test_the_preview_opens_on_the_axes_on_show_and_keeps_the_model():
    document = document_of(outcome_of(), x="c", y="ln(b)", degree=2, group="g", range=(1, 4))
    options = on_its_axes(document, outcome_of())
    assert (options.x, options.y) == (2, 1)
    again = read_again(document, outcome_of(options), outcome_of(options, drop=(3,)))
    assert (again.title, again.model, len(again.table)) == ("Springs", document.model, 4)


def test_typed_labels_and_the_model_follow_a_column_whose_name_changes():
    before, after = outcome_of(x=2, y=1), outcome_of(x=2, y=1, encoding="cp1251")
    document = document_of(before, also=(before.reading.table.columns[0].name,))
    again = read_again(KEYS["xlabel"].set(document, "Load (N)"), before, after)
    assert (again.xlabel, again.model.also) == ("Load (N)", ("Длина",))
    assert again.table["Длина"].label == "Длина"


def test_other_columns_of_the_same_cells_keep_every_edit():
    before, after = outcome_of(x=2, y=1), outcome_of(x=0, y=1)
    document = with_typed_uncertainty(set_cell(document_of(before), "b", 0, 7.0), "b", "0.5")
    again = read_again(document, before, after)
    assert (again.table, again.model.x) == (document.table, after.reading.x)
    assert not drops_changes(document, before, after)


def test_other_rows_warn_of_losing_uncertainties_and_groups():
    before, after = outcome_of(x=2, y=1), outcome_of(x=2, y=1, drop=(3,))
    document = document_of(before)
    assert not drops_changes(document, before, after)
    for changed in (with_typed_uncertainty(document, "b", "0.5"), with_groups_by_hand(document)):
        assert drops_changes(changed, before, after)


def test_a_new_axis_drops_what_belonged_to_the_old_one():
    before = outcome_of(x=2, y=1)
    document = document_of(before, x="ln(c)", range=(0, 1))
    model = read_again(document, before, outcome_of(x=1, y=2)).model
    assert (model.x, model.y, model.range) == ("b", "c", None)


def test_uncertainties_that_are_chosen_later_weight_the_fit():
    before = outcome_of()
    assert read_again(document_of(before), before, outcome_of(sigma=2)).model.weighted
