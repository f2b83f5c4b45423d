"""The guests of a shared table: a plain web page, and the site behind it. It needs no Flet."""
