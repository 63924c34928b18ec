//! A live inspector and a designer's table editor, served by the game to a browser.
