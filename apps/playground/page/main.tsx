document.body.append("Underway playground");
