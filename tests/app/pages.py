"""The site's kernel in a process of its own, with only a browser's libraries."""

import json
import subprocess
import sys


class Kernel:
    """Talks to it as the page does, and keeps `work` and `games` as the page would."""

    def __init__(self, folder):
        command = [sys.executable, "-m", "ghoulash_lab.app.rehearsal"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=folder)
        self.job, self.lang, self.work, self.games = 0, "en", {}, {}

    def tell(self, **message):
        print(
            json.dumps(message | {"job": self.job, "lang": self.lang}),
            file=self.process.stdin,
            flush=True,
        )
        told = []
        while (reply := json.loads(self.process.stdout.readline()))["type"] != "done":
            told.append(reply)
            if reply["type"] == "work":
                self.work[reply["widget"]] = {"value": reply["value"], "game": reply["game"]}
            if reply["type"] == "game" and "key" in reply:
                self.games[reply["key"]] = reply["replay"]
            if reply["type"] == "deal":
                self.deal = reply["replay"]
        return told

    def open(self, kind, name, lang="en", *, keep=False, faults=False, **more):
        """The page's outputs. With `keep`, it goes on from the work so far."""
        self.job, self.lang = self.job + 1, lang
        if not keep:
            self.work, self.games = {}, {}
        asked = {"kind": kind, "name": name, "against": None, **more}
        told = self.tell(type="open", work=self.work, games=self.games, **asked)
        assert faults or not [each for each in told if "fault" in (*each, each["type"])], told
        return [each for each in told if each["type"] in ("output", "fault")]

    def ask(self, widget, type, **request):
        """The widget's messages in answer."""
        told = self.tell(type="request", widget=widget, content={"type": type, **request})
        assert not [each for each in told if each["type"] == "fault"], told
        return [each["content"] for each in told if each["type"] == "message"]

    def close(self):
        self.process.communicate()
