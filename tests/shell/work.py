"""Jobs for child processes to import."""

import os
import time

from storage.articles import count_articles


def describe(project, progress):
    with project.reading() as db:
        return os.getpid(), count_articles(db)


def run_until_cancelled(progress):
    progress.start(str(os.getpid()))
    for _ in range(6000):
        time.sleep(0.01)
        progress.advance()


if __name__ == "__main__":
    from PySide6.QtCore import QCoreApplication

    from gui.background import Job
    from workflows.calls import Call

    # Stands for a window with a running job, and prints the job's process id.
    app = QCoreApplication()
    job = Job("", Call(run_until_cancelled, (), {}))
    job.reported.connect(lambda status: print(status.stage, flush=True))
    app.exec()
