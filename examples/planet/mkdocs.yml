site_name: A small planet
# Material's instant navigation needs the address that the site will have.
site_url: !ENV [SITE_URL, "https://example.org/planet/"]
nav:
  - Day and night: index.md
  - Land and sea: terrain.md
plugins:
  - search
  - rasterlab
theme:
  name: material
  font: false
  features:
    - navigation.instant
    - navigation.footer
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      accent: deep orange
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      accent: deep orange
extra_css:
  - figures.css
markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
