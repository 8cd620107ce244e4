"""The service worker and the single file. "Offline" here is a server that drops every connection."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from bayescalc import tools
from bayescalc.shell import SINGLE_FILE
from tooling import server, site
from tooling.paths import DIST

LINK = "#/table?tp=35&fp=57&fn=5&tn=29"
UNTIL_AN_UPDATE_FAILS = """async () => {
  const registration = await (await navigator.serviceWorker.getRegistration()).update();
  while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
}"""


@pytest.fixture
def host(tmp_path):
    class Host(server.QuietHandler):
        refused = None
        folder = tmp_path

        def do_GET(self):
            if not (Host.refused and re.search(Host.refused, self.path)):
                super().do_GET()

    with server.running(tmp_path, Host) as Host.address:
        yield Host


def publish(folder, build_id):
    """The built site under another build id, with a part that only this build has."""
    files = {path.relative_to(DIST).as_posix(): path.read_bytes() for path in DIST.rglob("*") if path.is_file()}
    del files[SINGLE_FILE], files["service-worker.js"]
    page = files["index.html"].decode()
    settings = json.loads(re.search('id="build">(.*?)</script>', page)[1])
    old = settings["parts"]["tools"]["address"]
    new = f"files/{build_id}-tools.bin"
    files[new] = files.pop(old)
    files["index.html"] = page.replace(settings["id"], build_id).replace(old, new).encode()
    site.write(folder, {**files, "service-worker.js": site.service_worker(files, build_id)})


def installed(visitor, address):
    user = visitor(address=address, service_workers="allow").open(LINK)
    expect(user.page.get_by_text("Ready offline.")).to_be_visible()
    return user


def build_shown(user):
    return user.page.locator(".build").evaluate("label => getComputedStyle(label, '::after').content")


def every_tool_answers(user):
    for name in reversed(tools.names()):
        expect(user.go_to_tool(name).page.locator("[data-quantity]").first).to_be_visible()


def test_offline_a_reload_works_and_so_does_a_tool_never_opened(visitor, host):
    publish(host.folder, "first")
    user = installed(visitor, host.address)
    host.refused = "."
    user.reload().fill(tp=45)
    expect(user.quantity("sensitivity")).to_contain_text("90.0%")
    expect(user.page.get_by_text("Ready offline.")).to_be_visible()
    every_tool_answers(user)


def test_an_interrupted_download_is_not_called_ready_and_resumes(visitor, host):
    publish(host.folder, "first")
    host.refused = "numpy"
    user = visitor(address=host.address, service_workers="allow").open()
    expect(user.page.get_by_text("Not yet available offline")).to_be_visible()
    host.refused = None
    user.page.evaluate("dispatchEvent(new Event('online'))")
    expect(user.page.get_by_text("Ready offline.")).to_be_visible()


def test_a_file_lost_from_the_cache_is_noticed(visitor, host):
    publish(host.folder, "first")
    user = installed(visitor, host.address)
    host.refused = "."
    user.page.evaluate("async () => (await caches.open((await caches.keys())[0])).delete('files/first-tools.bin')")
    user.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
    expect(user.reload().page.get_by_text("Not yet available offline")).to_be_visible()


def test_an_update_swaps_the_whole_build_and_never_under_an_open_page(visitor, host):
    publish(host.folder, "first")
    user = installed(visitor, host.address)
    publish(host.folder, "second")
    host.refused = "second-tools"
    user.reload().page.evaluate(UNTIL_AN_UPDATE_FAILS)
    assert "first" in build_shown(user.reload())
    user.page.evaluate(UNTIL_AN_UPDATE_FAILS)

    host.refused = None
    expect(user.reload().page.get_by_text("A new version is ready.")).to_be_visible()
    host.refused = "."
    assert "first" in build_shown(user)
    assert user.page.evaluate("async () => (await bayescalc.part('tools')).byteLength") > 0

    with user.page.expect_navigation():
        user.press("Reload")
    assert "second" in build_shown(user.settle())
    expect(user.quantity("sensitivity")).to_contain_text("87.5%")
    assert [name.split()[-1] for name in user.page.evaluate("caches.keys()")] == ["second"]


def test_two_copies_on_one_origin_keep_their_own_builds(visitor, host):
    publish(host.folder / "a", "first")
    publish(host.folder / "a-2", "second")
    user = installed(visitor, f"{host.address}a/")
    user.address = f"{host.address}a-2/"
    expect(user.open().page.get_by_text("Ready offline.")).to_be_visible()
    host.refused = "."
    for path, build in (("a-2/index.html", "second"), ("a/", "first"), ("a-2/", "second")):
        user.address = host.address + path
        assert build in build_shown(user.open())


def test_the_page_can_be_installed(user):
    manifest = user.open().context.new_cdp_session(user.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert user.page.request.get(user.address + icon["src"]).ok


def test_the_saved_copy_runs_from_disk_with_no_request(visitor, tmp_path):
    user = visitor().open()
    with user.page.expect_download() as download:
        user.page.get_by_role("link", name="Save a copy").click()
    copy = shutil.copy(download.value.path(), tmp_path / "my copy.html")
    assert copy.stat().st_size <= 15e6
    user = visitor(address=copy.as_uri(), offline=True).open(LINK)
    user.fill(tp=45)
    expect(user.quantity("sensitivity")).to_contain_text("90.0%")
    every_tool_answers(user)
