from core.errors import SenteiError
from gui.widgets.choice import Choice
from gui.workspace import Workspace


def test_a_new_offer_keeps_what_was_chosen_and_sends_no_signal(qtbot):
    choice = Choice("Set", {1: "dev", 2: "test"})
    qtbot.addWidget(choice)
    choice.choose(2)
    with qtbot.assertNotEmitted(choice.currentIndexChanged):
        choice.offer({3: "new", 1: "dev", 2: "renamed"})
        assert (choice.value, choice.currentText()) == (2, "renamed")
        choice.offer({})
        choice.offer({3: "new", 1: "dev"})
        assert choice.value == 3


def test_an_export_says_where_its_file_is_unless_it_was_refused(qtbot, project, tmp_path):
    def refuse(target):
        raise SenteiError("The disk is full.")

    workspace, target = Workspace(project), tmp_path / "table.csv"
    with qtbot.assertNotEmitted(workspace.noticed), qtbot.waitSignal(workspace.failed):
        workspace.export(refuse, target)
    with qtbot.waitSignal(workspace.noticed) as notice:
        workspace.export(lambda path: path.write_text("a"), target)
    assert target.exists() and str(target) in notice.args[0]
