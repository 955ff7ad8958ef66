from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from core.i18n import language


def translate_qt() -> None:
    """Puts Qt's own buttons and dialogs into the user's language."""
    app = QCoreApplication.instance()
    assert app is not None
    translator = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(translator)
    if translator.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)
