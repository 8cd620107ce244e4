"""Before Python is live, and when it cannot be."""

import pytest
from playwright.sync_api import expect

from tooling.bench.startup import BYTE_BUDGET
from tooling.paths import DIST

WASM = "**/*-wasm.bin"


def hold_python(user):
    """Keeps Python from arriving until the function returned is called."""
    held = []
    user.page.route(WASM, lambda route: held.append(route))
    return lambda: (held[0].continue_(), user.settle())


def test_what_is_typed_before_python_is_kept_and_never_answered_by_the_example(visitor):
    user = visitor(locale="it-IT")
    release = hold_python(user)
    user.page.goto(user.address)
    expect(user.quantity("sensitivity")).to_contain_text("65,0%")
    expect(user.page.get_by_role("progressbar")).to_be_visible()
    user.fill(tp=6)
    expect(user.quantity("sensitivity")).to_be_hidden()
    user.switch_to("en")
    user.field("tn").fill("8")
    release()
    user.page.keyboard.type("9")
    expect(user.quantity("sensitivity")).to_be_visible()
    expect(user.quantity("sensitivity")).to_contain_text("30.0%")
    expect(user.quantity("specificity")).to_contain_text("89.0%")


def test_a_shared_link_fills_the_form_at_once_and_hides_the_example(user):
    release = hold_python(user)
    user.page.goto(user.address + "#/table?tp=35&fp=57&fn=5&tn=29&level=90")
    expect(user.field("tp")).to_have_value("35")
    expect(user.field("level")).to_have_value("90")
    expect(user.answer).to_be_hidden()
    release()
    expect(user.quantity("sensitivity")).to_contain_text("87.5% 90% CI")


def test_the_first_result_is_within_the_byte_budget_on_a_host_that_does_not_compress(user):
    user.open()
    paths = {url.removeprefix(user.address) or "index.html" for url in user.requests if url.startswith("http")}
    assert 4e6 < sum((DIST / path).stat().st_size for path in paths) <= BYTE_BUDGET
    assert not [path for path in paths if path.endswith(("tools.bin", "library.bin", "numpy.bin"))]


def test_the_build_has_compiled_every_dataclass_that_the_start_needs(user):
    script = """import sitecustomize
shipped = sitecustomize.__loader__.get_data(sitecustomize.__file__)
[source.encode() in shipped for source in sitecustomize.compiled]"""
    were_shipped = user.open().page.evaluate("async (code) => (await bayescalc.pyodide).runPython(code).toJs()", script)
    assert set(were_shipped) == {True}


@pytest.mark.parametrize("file", [WASM, "**/*-start.bin", "**/core.js", "**/error-*.js", "**/interpreter.js"])
def test_a_failed_download_is_explained_and_a_retry_keeps_the_inputs(user, file):
    user.page.route(file, lambda route: route.abort())
    user.page.goto(user.address)
    alert = user.page.get_by_role("alert")
    expect(alert).to_contain_text("Check the connection", use_inner_text=True)
    expect(alert).to_contain_text("Controlla la connessione", use_inner_text=True)
    expect(user.page.locator("html")).to_have_attribute("data-state", "failed")
    user.fill(tp=6)
    user.page.unroute(file)
    alert.get_by_role("button").click()
    expect(user.settle().quantity("sensitivity")).to_contain_text("30.0%")
    user.errors.clear()


def test_a_download_that_stalls_does_not_spin_for_ever(user):
    user.page.clock.install()
    hold_python(user)
    user.page.goto(user.address)
    user.page.clock.fast_forward(31_000)
    expect(user.page.get_by_role("alert")).to_contain_text("Check the connection", use_inner_text=True)
    user.errors.clear()


def test_no_webassembly_is_explained(user):
    user.context.add_init_script("delete window.WebAssembly")
    user.page.goto(user.address)
    expect(user.page.get_by_role("alert")).to_contain_text("needs WebAssembly", use_inner_text=True)
    expect(user.page.get_by_role("progressbar")).to_be_hidden()
    expect(user.answer).to_be_hidden()


def test_no_javascript_is_explained(visitor):
    user = visitor(java_script_enabled=False)
    user.page.goto(user.address)
    expect(user.page.locator("noscript p")).to_have_count(2)
    expect(user.page.locator("noscript p[lang=it]")).to_be_visible()


def test_refused_storage_is_explained_and_the_calculator_still_works(user):
    user.context.add_init_script("""
        const refuse = () => { throw new DOMException("denied", "SecurityError") };
        for (const name of ["localStorage", "indexedDB", "caches"])
          Object.defineProperty(window, name, { get: refuse, configurable: true });
        Object.defineProperty(navigator, "serviceWorker", { get: refuse });""")
    user.open().switch_to("it")
    user.fill(tp=6)
    expect(user.quantity("sensitivity")).to_contain_text("30,0%")
    expect(user.page.get_by_text("non permette alla pagina di memorizzarsi")).to_be_visible()


def test_the_security_policy_stops_a_request_to_another_origin(user, site):
    elsewhere = site.replace("127.0.0.1", "localhost")
    blocked = user.open().page.evaluate(
        """(address) => new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
            fetch(address, { mode: "no-cors" }).then(() => resolve("fetched"), () => {});
        })""",
        elsewhere,
    )
    assert blocked == "connect-src"
