"""Install the wheel and the repository as a user would, and use each outside the checkout.

This finds what an editable install hides: a data file that is not packed, or an undeclared library.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def check(requirement, folder):
    venv.create(folder / "env")
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pinned = ("--constraint", ROOT / "requirements.txt", requirement)
    subprocess.run([*PIP, "--python", scripts / "python", "install", *pinned], check=True)

    gleanery = scripts / "gleanery"
    here = {"cwd": folder, "text": True, "env": os.environ | {"GLEANERY_CHROMIUM_SANDBOX": "0"}}
    said = subprocess.run([gleanery, "demo"], capture_output=True, **here)
    assert said.returncode == 0, said.stderr
    assert "Learned in a browser" in said.stderr, said.stderr
    subprocess.run([gleanery, "doctor"], check=True, **here)
    with subprocess.Popen(
        [gleanery, "serve", "--port=0"], stdout=subprocess.PIPE, **here
    ) as server:
        try:
            visit(server.stdout.readline().strip())
        finally:
            server.terminate()


def visit(home):
    browser = build_opener(HTTPCookieProcessor, ProxyHandler({}))
    for url in (home, urljoin(home, "/search?q=flatbed"), urljoin(home, "/patents")):
        page = browser.open(url, timeout=60).read().decode()
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert files, url
        assert all(browser.open(urljoin(home, file)).read() for file in files)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        for name, requirement in {"wheel": wheel, "git": f"git+{ROOT.as_uri()}"}.items():
            check(requirement, Path(scratch, name))
            print(f"The {name} install runs the demo, the browser and the server.")


if __name__ == "__main__":
    main()
