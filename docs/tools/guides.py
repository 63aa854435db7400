"""The steps of guide-map.md, guide-forecast.md and guide-thesis.md."""

from bpdesk.locations import SAMPLES
from docs.tools.reader import Reader


def susceptibility_map(reader: Reader) -> None:
    reader.press("Rasters and points…")
    reader.open("Open…", SAMPLES / "terrain" / "inventory.csv")
    reader.open("Add rasters…", *sorted((SAMPLES / "terrain").glob("*.tif")))
    reader.shoot("map-rasters")
    reader.press("Make the table")
    reader.open_sample("terrain")
    reader.press("Train")
    reader.go_to("Results")
    reader.shoot("map-results")
    reader.go_to("Explore", "Importance")
    reader.shoot("map-importance")
    reader.go_to("Predict")
    reader.choose("Susceptibility grade")
    reader.shoot("map")
    reader.choose("Outside the data")
    reader.choose("Susceptibility grade")
    reader.save("Save raster…", "grades.tif")
    reader.press("Re&port…")
    reader.save("Save…", "map.docx")


def forecast(reader: Reader) -> None:
    reader.open_own_table("airline")
    reader.press("a forecast")
    reader.shoot("forecast-open")
    reader.press("Open without training")
    reader.open_sample("airline")
    reader.press("Train")
    reader.go_to("Results")
    reader.shoot("forecast")
    reader.go_to("Predict")
    reader.page.ahead.steps.setValue(12)
    reader.shoot("forecast-ahead")
    reader.save("Export…", "forecast.xlsx")
    reader.press("Re&port…")
    reader.save("Save…", "forecast.docx")


def thesis(reader: Reader) -> None:
    reader.open_sample("ceramic")
    reader.choose("Levenberg-Marquardt (trainlm)")
    reader.go_to("Compare", "Hidden neurons")
    reader.press("Start")
    reader.shoot("thesis-size")
    reader.press("Train the selected row")
    reader.go_to("Results")
    reader.press("Check this network")
    reader.go_to("Compare", "Methods: GA-BP, SVM…")
    reader.press("Start")
    reader.shoot("thesis-ranking")
    reader.press("Copy or save this chart")
    reader.pick_from_menu("Save picture…")
    reader.save("Save…", "ranking.png")
    reader.tab("Scores")
    reader.shoot("thesis-scores")
    reader.press("Re&port…")
    reader.press("Paper")
    reader.shoot("thesis-report")
    reader.save("Save…", "thesis.docx")
