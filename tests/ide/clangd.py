"""Drives clangd as an editor does."""

import json
import shutil
import subprocess
from pathlib import Path

CLANGD = shutil.which("clangd-22") or "clangd"


class Clangd:
    def __init__(self, folder):
        self.folder = folder
        self.count = 0
        self.texts = {}
        self.process = subprocess.Popen(
            [CLANGD, "--background-index=false", "--sync", "--log=error"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.ask("initialize", {"rootUri": folder.as_uri(), "capabilities": {}})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, wanted):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if wanted(message):
                return message

    def ask(self, method, params):
        self.count += 1
        self.send(method, params, id=self.count)
        return self.receive(lambda message: message.get("id") == self.count)["result"]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def show(self, name, text=None):
        """Opens or changes a file, and returns its diagnostics as (line, message)."""
        text = (self.folder / name).read_text() if text is None else text
        self.count += 1
        document = {"uri": self.uri(name), "version": self.count}
        if name in self.texts:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send("textDocument/didChange", change)
        else:
            opened = {**document, "languageId": "cuda-cpp", "text": text}
            self.send("textDocument/didOpen", {"textDocument": opened})
        self.texts[name] = text
        reply = self.receive(lambda message: message.get("params", {}).get("version") == self.count)
        return [
            (text.splitlines()[item["range"]["start"]["line"]].strip(), item["message"])
            for item in reply["params"]["diagnostics"]
        ]

    def after(self, name, words):
        lines = self.texts[name][: self.texts[name].index(words) + len(words)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return {"textDocument": {"uri": self.uri(name)}, "position": position}

    def definition(self, name, words):
        (place,) = self.ask("textDocument/definition", self.after(name, words))
        return Path(place["uri"]).name

    def completions(self, name, words):
        items = self.ask("textDocument/completion", self.after(name, words))["items"]
        return {item["filterText"] for item in items}
