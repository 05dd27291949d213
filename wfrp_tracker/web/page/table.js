// Draws what the whole table sees. It is plain old JavaScript, for the browser of a TV, and sets
// every name as text.
"use strict";

var STAGES = { waiting: "Waiting", setup: "Make ready", over: "Fight over" };
var IDLE = { waiting: "The fight has not begun", round_end: "The round ends", over: "The dust settles" };
var MARKS = { pc: "●", ally: "○", foe: "◆" };
var PIPS = { unhurt: "●", hurt: "◐", "badly hurt": "○", down: "×", gone: "·" };
var LINES_BEFORE_OPENING = 3, ROWS_BEFORE_FOLDING = 9;
// The ways to draw the order on a TV, the roomiest first: its classes, and whether copies fold.
var LAYOUTS = [["", false], ["snug", false], ["", true], ["snug", true], ["snug columns", true],
  ["tight columns", true], ["tight tiny columns", true]];
var shown, woundsBefore = {}, openStep = "";

function byId(id) {
  return document.getElementById(id);
}

function add(parent, tag, className, text) {
  var element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text || "";
  return element;
}

function emptied(id) {
  byId(id).textContent = "";
  return byId(id);
}

function addSpans(parent, spans) {
  spans.forEach(function (span) { add(parent, "span", span.tone, span.text); });
}

// "Goblin 3" as "Goblin" and " 3".
function stemAndNumber(name) {
  return /^(.*?)( [×]?\d+)?$/.exec(name).slice(1);
}

function addName(parent, name, tone) {
  var parts = stemAndNumber(name), whole = add(parent, "span", "name " + (tone || ""));
  add(whole, "span", "stem", parts[0]);
  add(whole, "span", "", parts[1]);
}

function figureWith(id) {
  return shown.figures.filter(function (each) { return each.id === id; })[0];
}

function explain(state) {
  var rule = emptied("rule");
  add(rule, "b", state.tone, state.text);
  add(rule, "span", "", state.about);
  rule.hidden = false;
  rule.onclick = function () { rule.hidden = true; };
}

function addState(tags, state, count) {
  var tag = add(tags, "button", "tag " + state.tone, state.text + (count > 1 ? " ×" + count : ""));
  tag.onclick = function () { explain(state); };
}

function addTags(row, figure) {
  var tags = add(row, "div", "tags"), criticals = figure.critical_wounds;
  figure.states.forEach(function (state) { addState(tags, state); });
  if (figure.dead) { return; }
  if (criticals) { add(tags, "span", "point bad", criticals + (criticals > 1 ? " Criticals" : " Critical")); }
  figure.counters.forEach(function (text) { add(tags, "span", "point good", text); });
  Object.keys(figure.points).forEach(function (key) {
    add(tags, "span", figure.points[key] ? "point accent" : "point dim", key + " " + figure.points[key]);
  });
}

function addFigure(list, figure) {
  var changed = figure.id in woundsBefore && woundsBefore[figure.id] !== figure.wounds;
  var classes = ["figure", figure.side, figure.up && "up", figure.down && "down", figure.dead && "dead", changed && "changed"];
  var row = add(list, "li", classes.filter(Boolean).join(" "));
  add(row, "span", "mark", figure.dead ? "†" : figure.up ? "►" : MARKS[figure.side]);
  addName(row, figure.name);
  if (figure.share === null || figure.dead) {
    add(row, "span", "wounds words " + figure.wounds.replace(" ", "-"), figure.wounds);
  } else {
    var cell = add(row, "span", "wounds");
    var tone = figure.share > 0.5 ? "good" : figure.share > 0.25 ? "warn" : "bad";
    add(add(cell, "span", "gauge"), "span", tone).style.width = 100 * figure.share + "%";
    add(cell, "b", "", figure.wounds);
  }
  addTags(row, figure);
}

// One row for several copies, with a pip each.
function addCopies(list, copies) {
  var row = add(list, "li", "figure " + copies[0].side), states = {};
  add(row, "span", "mark", MARKS[copies[0].side]);
  addName(row, stemAndNumber(copies[0].name)[0] + " ×" + copies.length);
  var pips = add(row, "span", "wounds pips"), tags = add(row, "div", "tags");
  copies.forEach(function (figure) {
    var pip = add(pips, "span", figure.down ? "dim" : figure.wounds.replace(" ", "-"), PIPS[figure.wounds]);
    pip.title = figure.name + ": " + figure.wounds;
    figure.states.forEach(function (state) {
      (states[state.text] = states[state.text] || []).push(state);
    });
  });
  Object.keys(states).forEach(function (text) { addState(tags, states[text][0], states[text].length); });
}

// The figures as rows. A PC, and whoever is up, always has their own.
function inRows(folded) {
  var rows = [], byKind = {};
  shown.figures.forEach(function (figure) {
    var kind = figure.side + " " + stemAndNumber(figure.name)[0];
    if (!folded || figure.side === "pc" || figure.up) {
      rows.push([figure]);
    } else if (byKind[kind]) {
      byKind[kind].push(figure);
    } else {
      rows.push(byKind[kind] = [figure]);
    }
  });
  return rows;
}

function drawOrder(rows, classes, leftOut) {
  var list = emptied("order");
  list.className = classes;
  rows.forEach(function (row) { return row.length > 1 ? addCopies(list, row) : addFigure(list, row[0]); });
  if (leftOut) { add(list, "li", "more", "and " + leftOut + " more"); }
  return list.scrollHeight <= list.clientHeight + 1 && list.scrollWidth <= list.clientWidth + 1;
}

// The last resort on a TV: leave out NPCs from the end, and say how many.
function drawAsManyAsFit(rows, classes) {
  for (var at = rows.length - 1, leftOut = 0; at >= 0; at--) {
    if (rows[at][0].side !== "pc" && !rows[at][0].up) {
      leftOut += rows.splice(at, 1)[0].length;
      if (drawOrder(rows, classes, leftOut)) { return; }
    }
  }
}

function fit() {
  var strip = byId("strip"), isATv = getComputedStyle(document.body).overflowY === "hidden";
  if (!isATv) {
    drawOrder(inRows(shown.figures.length > ROWS_BEFORE_FOLDING), "");
    return;
  }
  ["", "snug", "tight", "tight wrapped"].some(function (classes) {
    strip.className = classes;
    return strip.scrollHeight <= window.innerHeight / 8 && strip.scrollWidth <= strip.clientWidth;
  });
  if (!LAYOUTS.some(function (layout) { return drawOrder(inRows(layout[1]), layout[0]); })) {
    drawAsManyAsFit(inRows(true), LAYOUTS[LAYOUTS.length - 1][0]);
  }
}

// A longer gap is drawn longer, though not in proportion, or one far archer would squeeze the rest.
function drawStrip() {
  var strip = emptied("strip");
  strip.hidden = !shown.strip.length;
  shown.strip.forEach(function (cluster) {
    if (cluster.gap) {
      add(strip, "div", "gap", cluster.gap + " " + cluster.unit).style.flexGrow = Math.sqrt(cluster.gap);
    }
    var box = add(strip, "div", "cluster");
    cluster.spots.forEach(function (name) { add(box, "span", "spot sand", name); });
    cluster.who.forEach(function (phrase) { addSpans(add(box, "span", "who"), phrase); });
  });
}

// A long step, such as a mob's attacks, shows its first lines on a phone, and opens at a tap.
function drawSteps() {
  var list = emptied("latest");
  shown.steps.slice().reverse().forEach(function (lines) {
    var key = JSON.stringify(lines), item = add(list, "li", key === openStep ? "open" : "");
    var isLong = lines.length > LINES_BEFORE_OPENING + 1;
    lines.forEach(function (line, at) {
      addSpans(add(item, "p", isLong && at >= LINES_BEFORE_OPENING ? "rest" : ""), line);
    });
    if (isLong) {
      add(item, "button", "opener", lines.length - LINES_BEFORE_OPENING + " more…").onclick = function () {
        openStep = key;
        item.className = "open";
      };
    }
  });
  list.className = "";
  byId("earlier").hidden = shown.steps.length < 3;
  byId("earlier").onclick = function () { list.className = "all"; };
  byId("correction").textContent = shown.correction;
}

function drawHeader() {
  var up = figureWith(shown.up), next = figureWith(shown.next);
  byId("round").textContent = STAGES[shown.phase] || "Round " + shown.round;
  emptied("up").className = up ? up.side : "idle";
  addName(byId("up"), up ? up.name : IDLE[shown.phase] || "");
  emptied("next");
  if (next) {
    add(byId("next"), "span", "dim", "Next ");
    addName(byId("next"), next.name, next.side);
  }
  addSpans(emptied("headline"), shown.headline);
}

function drawTable(view) {
  var isOwn = "sheet" in view;
  shown = view;
  document.documentElement.className = isOwn ? "" : "table";
  document.body.className = view.phase + (isOwn ? " own" : "");
  drawHeader();
  drawStrip();
  drawSteps();
  fit();
  woundsBefore = {};
  view.figures.forEach(function (figure) { woundsBefore[figure.id] = figure.wounds; });
}

window.addEventListener("resize", function () { return shown && fit(); });
