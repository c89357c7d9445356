"""The lesson in the page. All but the terms is loaded when the lesson is first opened."""
