"""`rasterlab build`: the course, or an author's own pages, as a folder for static hosting."""

from pathlib import Path

from rasterlab.errors import RasterlabError
from rasterlab.hosts.output import SiteFolder
from rasterlab.hosts.pages import Element, Page, path_of
from rasterlab.hosts.publish import Published, is_url, publish
from rasterlab.hosts.site import folder_files, runtime_files, site_files
from rasterlab.hosts.sources import tidy


def build_site(site: Path, pages: Path | None = None) -> list[str]:
    """Write the site and return the warnings. A broken figure raises before anything is written."""
    folder = SiteFolder(site)
    build = Build(tidy(pages or site))
    if pages:
        _check_apart(pages, site)
        build.copy_pages()
    else:
        build.add_course(folder)
    build.files[".nojekyll"] = b""  # Or GitHub Pages would leave out names that start with "_".
    kept = folder.update(build.files)
    return build.warnings + [f"kept your edited {site / name}" for name in kept]


def _check_apart(pages: Path, site: Path) -> None:
    source, target = pages.resolve(), site.resolve()
    if source.is_relative_to(target) or target.is_relative_to(source):
        raise RasterlabError(f"{pages} and {site} must be separate folders, neither in the other")


class Build:
    """The files of a site, by name, gathered around the author's folder `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: dict[str, bytes] = {}
        self.warnings: list[str] = []

    def add_course(self, folder: SiteFolder) -> None:
        """The course, and the posters that the author's pages in the same folder ask for."""
        self.files = {name: read() for name, read in site_files().items()}
        if folder.belongs_to_author("index.html") and not folder.has_written("index.html"):
            del self.files["index.html"]
            self.warnings.append("index.html is yours, so the course's front page was left out")
        pages = filter(_is_page, folder_files(self.root))
        for name in sorted(filter(folder.belongs_to_author, pages)):
            for element in Page(self.root / name).elements:
                poster = element.wants_poster and self._named_poster(element)
                if poster and poster not in self.files and not folder.belongs_to_author(poster):
                    self._draw(element, poster)

    def copy_pages(self) -> None:
        """The author's folder and the runtime. Each figure's copy gains a poster and a size."""
        self.files = {name: read() for name, read in runtime_files().items()}
        authors = folder_files(self.root)
        if clashes := authors.keys() & self.files.keys():
            raise RasterlabError(f"{self.root / min(clashes)}: the runtime needs this name")
        self.files |= {name: read() for name, read in authors.items()}
        for name in sorted(filter(_is_page, authors)):
            page = Page(self.root / name)
            additions = {each.offset: self._complete(each) for each in page.elements}
            self.files[name] = page.with_attributes(additions)

    def _complete(self, element: Element) -> dict[str, str]:
        """The attributes that the author left for the build to fill in."""
        if not element.wants_poster:
            return {}
        published = self._draw(element, self._named_poster(element))
        self.files |= {name: file.read_bytes() for name, file in published.copied.items()}
        additions = dict(published.layout)
        if poster := published.links.get("poster"):
            depth = len(element.block.page.parent.relative_to(self.root).parts)
            additions["poster"] = "../" * depth + poster
        return {name: value for name, value in additions.items() if name not in element.attributes}

    def _draw(self, element: Element, poster: str | None) -> Published:
        """Run the figure, and keep its poster under the name given or the build's own."""
        for option in ("src", "model"):
            path = element.block.options.get(option, "")
            if not (
                is_url(path) or tidy(element.block.page.parent / path).is_relative_to(self.root)
            ):
                raise element.block.error(f"{path} is not a relative path inside {self.root}")
        published = publish(element.block, self.root)
        self.warnings += published.warnings
        if drawn := published.links.get("poster"):
            self.files.setdefault(poster or drawn, published.generated[drawn])
        return published

    def _named_poster(self, element: Element) -> str | None:
        """The name in the site of the PNG that the element's `poster` attribute points at."""
        url = element.attributes.get("poster", "")
        path = tidy(element.block.page.parent / path_of(url))
        if is_url(url) or path.suffix != ".png" or not path.is_relative_to(self.root):
            return None
        return path.relative_to(self.root).as_posix()


def _is_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm"))
