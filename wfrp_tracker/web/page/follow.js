// Keeps the page in touch with the server.
"use strict";

var SILENCE_MS = 12000;
var stream, heard, isShutOut = false;

function say(trouble) {
  byId("lost").textContent = trouble;
  byId("lost").hidden = !trouble;
}

function inTouch() {
  heard = Date.now();
  say("");
}

// A stream cannot tell a server that is away from one that has shut this address out.
function findOutWhy() {
  var xhr = new XMLHttpRequest();
  say("Out of touch with the GM. Trying again…");
  xhr.open("GET", "view.json");
  xhr.onload = function () {
    isShutOut = xhr.status === 404;
    if (isShutOut) {
      stream.close();
      say(xhr.responseText);
    }
  };
  xhr.send();
}

function connect() {
  if (stream) { stream.close(); }
  heard = Date.now();
  stream = new EventSource("events");
  stream.onmessage = function (event) {
    var view = JSON.parse(event.data);
    inTouch();
    drawTable(view);
    if ("sheet" in view) { drawOwn(view); }
  };
  stream.addEventListener("beat", inTouch);
  stream.onerror = findOutWhy;
}

// A browser tries again by itself after a clean break, but not after a refusal or a sleep.
function reconnectIfNeedBe() {
  if (!isShutOut && (stream.readyState === EventSource.CLOSED || Date.now() - heard > SILENCE_MS)) {
    findOutWhy();
    connect();
  }
}

setInterval(reconnectIfNeedBe, 2000);
document.addEventListener("visibilitychange", reconnectIfNeedBe);
connect();
