// Plain old JavaScript, for the browser of a TV. Every name is set as text.
"use strict";

var SILENCE_MS = 12000;
var STAGES = { waiting: "Waiting", setup: "Make ready", over: "Fight over" };
var IDLE = { waiting: "The fight has not begun", round_end: "The round ends", over: "The dust settles" };
var MARKS = { pc: "●", ally: "○", foe: "◆" };
var stream, heard, wounds = {};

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

function addTags(row, figure) {
  var tags = add(row, "div", "tags");
  function tag(tone) {
    return function (text) { add(tags, "span", "tag " + tone, text); };
  }
  Object.keys(figure.points).forEach(function (key) {
    add(tags, "span", figure.points[key] ? "point accent" : "point dim", key + " " + figure.points[key]);
  });
  figure.counters.forEach(tag("good"));
  figure.conditions.forEach(function (each) { tag(each.tone)(each.text); });
  if (figure.critical_wounds) {
    tag("bad")(figure.critical_wounds + (figure.critical_wounds > 1 ? " Criticals" : " Critical"));
  }
  figure.injuries.forEach(tag("bad"));
  figure.effects.forEach(tag("violet"));
}

function addFigure(list, figure) {
  var changed = figure.id in wounds && wounds[figure.id] !== figure.wounds;
  var states = [figure.side, figure.up && "up", figure.down && "down", changed && "changed"];
  var row = add(list, "li", states.filter(Boolean).join(" "));
  add(row, "span", "mark", MARKS[figure.side]);
  add(row, "span", "name", figure.name);
  if (figure.share === null) {
    add(row, "span", "wounds words " + figure.wounds.replace(" ", "-"), figure.wounds);
  } else {
    var cell = add(row, "span", "wounds");
    var tone = figure.share > 0.5 ? "good" : figure.share > 0.25 ? "warn" : "bad";
    add(add(cell, "span", "gauge"), "span", tone).style.width = 100 * figure.share + "%";
    add(cell, "b", "", figure.wounds);
  }
  addTags(row, figure);
  return row;
}

// A longer gap is drawn longer, though not in proportion, or one far archer would squeeze the rest.
function drawStrip(clusters) {
  var strip = emptied("strip");
  strip.hidden = !clusters.length;
  clusters.forEach(function (cluster) {
    if (cluster.gap) {
      add(strip, "div", "gap", cluster.gap + " " + cluster.unit).style.flexGrow = Math.sqrt(cluster.gap);
    }
    var box = add(strip, "div", "cluster");
    cluster.spots.forEach(function (name) { add(box, "span", "spot sand", name); });
    cluster.who.forEach(function (phrase) { addSpans(add(box, "span", "who"), phrase); });
  });
}

// On a wide screen nobody can scroll, so the strip and the order shrink until they fit.
// Then the strip wraps, and the order drops the fallen.
function fit() {
  var list = byId("order"), strip = byId("strip");
  ["", "snug", "tight", "tight wrapped"].some(function (step) {
    strip.className = step;
    return strip.scrollHeight <= window.innerHeight / 4 && strip.scrollWidth <= strip.clientWidth;
  });
  var steps = ["", "snug", "snug columns", "tight columns", "tight columns standing"];
  steps.some(function (step) {
    list.className = step;
    return list.scrollHeight <= list.clientHeight + 1;
  });
}

function draw(view) {
  function find(id) {
    return view.figures.filter(function (each) { return each.id === id; })[0];
  }
  var up = find(view.up), next = find(view.next), list = emptied("order"), upRow, now = {};
  document.body.className = view.phase;
  byId("round").textContent = STAGES[view.phase] || "Round " + view.round;
  byId("up").textContent = up ? up.name : IDLE[view.phase] || "";
  byId("up").className = up ? up.side : "idle";
  addSpans(emptied("next"), next ? [{ text: "Next ", tone: "dim" }, { text: next.name, tone: next.side }] : []);
  addSpans(emptied("headline"), view.headline);
  drawStrip(view.strip);
  view.figures.forEach(function (figure) {
    var row = addFigure(list, figure);
    upRow = figure.up ? row : upRow;
    now[figure.id] = figure.wounds;
  });
  wounds = now;
  emptied("latest");
  view.latest.reverse().forEach(function (line) { addSpans(add(byId("latest"), "li", ""), line); });
  byId("results").className = view.latest.length ? "" : "empty";
  fit();
  if (upRow && list.scrollHeight > list.clientHeight + 1) {
    list.scrollTop = upRow.offsetTop - list.clientHeight / 3;
  }
}

function inTouch() {
  heard = Date.now();
  byId("lost").hidden = true;
}

function connect() {
  if (stream) { stream.close(); }
  heard = Date.now();
  stream = new EventSource("events");
  stream.onmessage = function (event) { inTouch(); draw(JSON.parse(event.data)); };
  stream.addEventListener("beat", inTouch);
  stream.onerror = function () { byId("lost").hidden = false; };
}

// A browser tries again by itself after a clean break, but not after a refusal or a sleep.
setInterval(function () {
  if (stream.readyState === EventSource.CLOSED || Date.now() - heard > SILENCE_MS) {
    byId("lost").hidden = false;
    connect();
  }
}, 2000);
window.addEventListener("resize", fit);
connect();
