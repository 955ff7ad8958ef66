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
