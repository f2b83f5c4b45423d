"""ReportLab imports Pillow, which is native code. Sheets hold no bitmaps, so it is never used."""
