"""The stand-in's gateway: numbered events, replayed after a resume."""

import asyncio
import json
from collections import deque

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, greeting):
        self._greeting = greeting  # gives the events that follow an IDENTIFY
        self._socket = None
        self._sequence = 0
        self._history = deque(maxlen=2000)
        self._pong = asyncio.Event()
        self.connected = asyncio.Event()
        self.sessions = []  # "identify" or "resume", for each connection
        self.intents = None
        self.refusal = None  # a close code to answer IDENTIFY with

    async def dispatch(self, name, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._history.append((self._sequence, frame))
        if self._socket is not None:
            await self._socket.send_str(frame)

    async def caught_up(self):
        """Wait until the client has read every event so far."""
        self._pong.clear()
        await self._socket.ping()
        await self._pong.wait()

    async def drop(self, code=4000):
        """Hang up. What is dispatched from now on arrives when the client resumes."""
        socket, self._socket = self._socket, None
        self.connected.clear()
        if socket is not None:
            await socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=0.1, autoping=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.PONG:
                self._pong.set()
                continue
            packet = frame.json()
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif self.refusal:
                await socket.close(code=self.refusal)
            elif packet["op"] in (IDENTIFY, RESUME):
                await self._begin(socket, packet)
        if self._socket is socket:
            await self.drop()
        return socket

    async def _begin(self, socket, packet):
        if packet["op"] == IDENTIFY:
            self.sessions.append("identify")
            self.intents, events = packet["d"]["intents"], self._greeting()
        else:
            self.sessions.append("resume")
            events = [("RESUMED", {})]
            for sequence, frame in list(self._history):
                if sequence > packet["d"]["seq"]:
                    await socket.send_str(frame)
        self._socket = socket
        for name, data in events:
            await self.dispatch(name, data)
        self.connected.set()
