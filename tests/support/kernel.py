"""Starts a real Jupyter kernel, and runs cells in it, for the tests of the notebook support."""

import html
import json
import os
import queue
import re

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager


class Kernel:
    def __init__(self, python, folder, first=""):
        """`first` is Python code that runs before the kernel's own imports."""
        launch = f"{first}\nfrom ipykernel import kernelapp; kernelapp.launch_new_instance()"
        argv = [str(python), "-c", launch, "-f", "{connection_file}"]
        (folder / "test").mkdir()
        (folder / "test/kernel.json").write_text(json.dumps({"argv": argv, "display_name": "test"}))
        specs = KernelSpecManager(kernel_dirs=[str(folder)])
        self.manager = KernelManager(kernel_name="test", kernel_spec_manager=specs, ip="127.0.0.1")
        self.manager.start_kernel(env={**os.environ, "IPYTHONDIR": str(folder / "ipython")})
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)

    def run(self, code):
        """Run a cell until it ends or the kernel dies, and return the text that it displayed.

        The HTML that it displayed is stored in `self.html`.
        """
        request, text, self.html = self.client.execute(code), "", ""
        for _ in range(600):
            try:
                message = self.client.get_iopub_msg(timeout=0.3)
            except queue.Empty:
                if self.manager.is_alive():
                    continue
                break
            content = message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if content.get("execution_state") == "idle":
                break
            data = content.get("data", {})
            text += data.get("text/plain", "") + content.get("text", "") + content.get("evalue", "")
            self.html += data.get("text/html", "")
        return " ".join(text.split())

    def commands(self):
        """The blocks of code in the last cell's output, as a user would copy them."""
        return [html.unescape(code) for code in re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", self.html)]

    def restart(self):
        self.manager.restart_kernel(now=True)
        self.client.wait_for_ready(120)

    def stop(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
