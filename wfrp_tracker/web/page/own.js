// Draws a player's own page: their sheet, their turn, and the dice that are wanted of them.
"use strict";

var SECTIONS = {
  characteristics: "Characteristics", points: "Points", weapons: "Weapons", spells: "Spells and powers",
  armour: "Armour", injuries: "Injuries", skills: "Skills", talents: "Talents and traits", gear: "Gear",
  numbers: "In a fight"
};
var IN_BOXES = ["characteristics", "points", "armour"], CHOICES_AT_FIRST = 5;
// The card of each thing that is being asked, by its JSON.
var cards = {}, refusal = "", lastNews = "";

function request(path, body, done) {
  var xhr = new XMLHttpRequest();
  xhr.open(body ? "POST" : "GET", path);
  xhr.setRequestHeader("Content-Type", "application/json");
  xhr.timeout = 8000;
  xhr.onloadend = function () {
    var isGood = xhr.status >= 200 && xhr.status < 300;
    refusal = isGood ? "" : xhr.responseText || "That did not reach the GM. Try again.";
    drawNews();
    if (isGood && done) { done(JSON.parse(xhr.responseText)); }
  };
  xhr.send(body && JSON.stringify(body));
}

function drawNews() {
  byId("news").textContent = refusal || shown.prompts.news;
}

function button(parent, className, text, act) {
  var made = add(parent, "button", className, text);
  made.type = "button";
  made.onclick = act;
  return made;
}

function markAsPicked(picked) {
  [].forEach.call(picked.parentNode.children, function (each) {
    each.setAttribute("aria-pressed", each === picked);
  });
}

// The box for a die with that many sides, or with 0 only a button. `answer` is the rest to send.
function addEntry(parent, sides, answer, verb) {
  var form = add(parent, "form", "entry");
  function send(more) {
    Object.keys(answer).forEach(function (key) { more[key] = answer[key]; });
    request("answer", more);
  }
  var box = sides && add(form, "input", "");
  add(form, "button", "send", verb);
  if (box) {
    box.placeholder = "d" + sides;
    box.maxLength = 3;
    box.pattern = "[0-9]+";
    box.required = true;
    box.setAttribute("inputmode", "numeric");
    box.setAttribute("aria-label", "What you rolled on a d" + sides);
    button(form, "roll", "Roll for me", function () { send({ roll: true }); });
  }
  form.onsubmit = function (event) {
    event.preventDefault();
    // Real dice show their highest face as 00, or as 0.
    var isHighest = box && box.value === { 100: "00", 10: "0" }[sides];
    send(box ? { face: isHighest ? sides : Number(box.value) } : {});
  };
  return form;
}

function addDie(parent, die) {
  var card = add(parent, "section", "ask die");
  add(card, "h2", "", die.label);
  if (die.skill) {
    var needs = add(card, "p", "needs", die.skill + (die.needs === null ? "" : ": you need "));
    add(needs, "b", "accent", die.needs === null ? "" : String(die.needs));
  }
  var form = addEntry(card, die.sides, { token: die.token }, "Send");
  if (die.may_decline) {
    button(form, "", "Don't", function () { request("answer", { token: die.token, decline: true }); });
  }
}

// A button for each option, and under them the entry for the one that is picked.
function addOptions(card, options, addTheEntry) {
  var picks = add(card, "div", "picks"), entry = add(card, "div", "");
  var buttons = options.map(function (option) {
    var made = button(picks, "", option.label, function () {
      markAsPicked(made);
      entry.textContent = "";
      addTheEntry(entry, option);
    });
    add(made, "small", "", option.needs ? String(option.needs) : "");
    return made;
  });
  var spare = buttons.slice(CHOICES_AT_FIRST, -1);
  if (spare.length > 1) {
    spare.forEach(function (each) { each.hidden = true; });
    var more = button(picks, "", "More…", function () {
      spare.forEach(function (each) { each.hidden = false; });
      more.hidden = true;
    });
  }
  return buttons;
}

function addTurn(parent, turn) {
  var card = add(parent, "section", "ask turn");
  add(card, "h2", "", "On whom");
  var targets = add(card, "div", "picks scrolls");
  add(card, "h2", "", "What");
  var what = add(card, "div", "what");
  turn.targets.forEach(function (target) {
    var made = button(targets, "", "", function () {
      markAsPicked(made);
      request("choices.json?target=" + encodeURIComponent(target.name), null, function (choices) {
        if (made.getAttribute("aria-pressed") !== "true") { return; }
        what.textContent = "";
        addOptions(what, choices, function (entry, choice) {
          var answer = { token: turn.token, choice: choice.label, target: target.name };
          addEntry(entry, choice.takes_a_die ? 100 : 0, answer, "Propose");
        })[0].click();
      });
    });
    addName(made, target.name);
  });
  targets.firstChild.click();
}

function addThoughts(parent, thoughts) {
  var card = add(parent, "section", "ask quiet thoughts");
  add(card, "h2", "", "Second thoughts");
  addOptions(card, thoughts, function (entry, thought) {
    addEntry(entry, thought.sides, { token: thought.token }, "Propose");
  });
}

// Each card is drawn once, so that a half-typed die outlasts any change elsewhere in the fight.
function drawAsks(prompts) {
  var asks = byId("asks"), old = cards;
  function keep(what, draw, isUrgent) {
    var key = JSON.stringify(what);
    if (!old[key]) {
      draw(asks, what);
      old[key] = asks.lastChild;
      if (isUrgent) { callThePlayer(); }
    }
    cards[key] = old[key];
  }
  cards = {};
  prompts.dice.forEach(function (die) { keep(die, addDie, true); });
  if (prompts.turn && shown.sheet && shown.up === shown.sheet.id) {
    keep({ token: prompts.turn, targets: shown.targets }, addTurn, true);
  }
  if (prompts.thoughts.length) { keep(prompts.thoughts, addThoughts); }
  Object.keys(old).forEach(function (key) { return cards[key] || asks.removeChild(old[key]); });
}

function callThePlayer() {
  window.scrollTo(0, 0);
  // A browser lets a page buzz only once it has been touched.
  if (navigator.vibrate && navigator.userActivation && navigator.userActivation.hasBeenActive) {
    navigator.vibrate(80);
  }
}

function drawSheet(sheet) {
  var article = emptied("sheet");
  Object.keys(SECTIONS).forEach(function (key) {
    if (!sheet || !sheet[key].length) { return; }
    add(article, "h2", "", SECTIONS[key]);
    var list = add(article, "ul", key + (IN_BOXES.indexOf(key) < 0 ? "" : " boxes"));
    sheet[key].forEach(function (entry) {
      var item = add(list, "li", "");
      add(item, "b", "", entry.value);
      add(item, "span", "", entry.name);
      if (entry.about) { add(item, "p", "", entry.about); }
    });
  });
}

function drawOwn(view) {
  var me = view.sheet && figureWith(view.sheet.id), mine = emptied("me");
  byId("own").hidden = false;
  if (me) {
    document.title = me.name;
    addFigure(mine, me);
  }
  var cue = !me ? "" : view.up === me.id ? "Your turn" : view.next === me.id ? "You are next" : "";
  byId("cue").textContent = view.prompts.dice.length ? "Roll!" : cue;
  if (view.prompts.news !== lastNews) { refusal = ""; }
  lastNews = view.prompts.news;
  drawNews();
  drawAsks(view.prompts);
  drawSheet(view.sheet);
}

["fight", "sheet"].forEach(function (tab) {
  byId("show-" + tab).onclick = function () {
    markAsPicked(byId("show-" + tab));
    byId("fight").hidden = tab !== "fight";
    byId("sheet").hidden = tab !== "sheet";
  };
});
