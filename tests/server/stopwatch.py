"""Real time that passes only when a test says so."""

import asyncio


class Stopwatch:
    def __init__(self):
        self._sleepers = []
        self._loop = None

    async def sleep(self, seconds):
        self._loop = asyncio.get_running_loop()
        for _ in range(seconds):
            self._sleepers.append(woken := self._loop.create_future())
            await woken

    async def run(self, seconds):
        for _ in range(seconds):
            await asyncio.sleep(0)
            sleepers, self._sleepers = self._sleepers, []
            for sleeper in sleepers:
                sleeper.set_result(None)
            await asyncio.sleep(0)

    def run_on_the_servers_thread(self, seconds):
        asyncio.run_coroutine_threadsafe(self.run(seconds), self._loop).result(30)
