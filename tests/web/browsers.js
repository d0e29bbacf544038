// Starts a headless browser that can reach nothing but the loopback address.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export const IS_FIREFOX = process.env.ARCLANDER_BROWSER === "firefox";

/** @param {string | undefined} given @param {string} name */
function findProgram(given, name) {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  return given ?? paths.find(existsSync) ?? assert.fail(`${name} was not found`);
}

/** Whatever it still asks of the world goes to a proxy that refuses. @param {number} port */
const firefoxPreferences = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.peerconnection.enabled": false,
  "telemetry.fog.test.localhost_port": -1,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
  // These only save time.
  "browser.download.alwaysOpenPanel": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "full-screen-api.warning.timeout": 0,
  "pointer-lock-api.warning.timeout": 0,
});

/** @param {number} refusingPort of a server of the tests' own @param {number} timeout */
export function launch(refusingPort, timeout) {
  // In the C locale a browser cannot open a file whose name is not ASCII.
  const common = { timeout, env: { ...process.env, LC_ALL: "C.UTF-8" }, defaultViewport: null };
  if (IS_FIREFOX) {
    return puppeteer.launch({
      ...common,
      browser: "firefox",
      executablePath: findProgram(process.env.FIREFOX, "firefox-esr"),
      extraPrefsFirefox: firefoxPreferences(refusingPort),
    });
  }
  return puppeteer.launch({
    ...common,
    executablePath: findProgram(process.env.CHROMIUM, "chromium"),
    pipe: true,
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-quic",
      "--disable-component-update",
      "--no-sandbox", // which neither root nor a container can have
    ],
  });
}
