"""A real `stymie serve`, on loopback, for tests and the benchmark."""

import json
import subprocess
import sys
from contextlib import contextmanager

import httpx

import stymie


class Server:
    def __init__(self, folder, *options):
        self.folder = folder
        command = [
            sys.executable,
            "-m",
            "stymie",
            "serve",
            folder,
            "--port",
            "0",
            "--json",
            *options,
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.link = json.loads(self.process.stdout.readline())["link"]
        self.address, _, self.token = self.link.partition("/#token=")
        self._clients = []
        self.gm = self.client(self.token)

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.stop()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(
            base_url=f"{self.address}/api", headers=headers, timeout=90, trust_env=False
        )
        self._clients.append(client)
        return client

    def start(self, encounter, dice="manual"):
        data = stymie.load(encounter).brief()
        started = self.gm.post("/fights", json={"encounter": data, "dice": dice})
        return Place(self, self.gm, started.raise_for_status().json()["name"])

    def stop(self, kill=False):
        for client in self._clients:
            client.close()
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()


class Place:
    """One seat at one fight."""

    def __init__(self, server, client, fight, link=""):
        self.server, self.client, self.fight, self.link = server, client, fight, link
        self.path = f"/fights/{fight}"
        self.file = server.folder / f"{fight}.fight"

    def get(self, path="", **params):
        return self.client.get(self.path + path, params=params)

    def post(self, path, **body):
        return self.client.post(self.path + path, json=body)

    @property
    def view(self):
        return self.get().raise_for_status().json()

    def send(self, line, **more):
        return self.post("/lines", line=line, **more)

    def say(self, *lines):
        for line in lines:
            response = self.send(line, confirm=True)
            assert response.is_success, response.text
        return self

    def seat(self, *fighters):
        seat = self.post("/seats", name=fighters[0], fighters=fighters).raise_for_status().json()
        return Place(self.server, self.server.client(seat["token"]), self.fight, seat["link"])

    @contextmanager
    def watching(self):
        with self.client.stream("GET", f"{self.path}/events") as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))
