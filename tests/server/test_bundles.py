"""The bundler of the page's scripts."""

import pytest

from server.bundles import Bundles


@pytest.mark.parametrize(
    "text",
    [
        "export const a = 1, b = 2;",
        "export const [a] = [1];",
        "export default 1;",
        'import * as a from "./a.js";',
        'import { a } from "./page.js";',
    ],
)
def test_the_bundler_refuses_what_it_cannot_do(tmp_path, text):
    (tmp_path / "js/pages").mkdir(parents=True)
    (tmp_path / "js/pages/page.js").write_text(text)
    with pytest.raises(ValueError, match="cannot be bundled"):
        Bundles(tmp_path).get("page.js")
