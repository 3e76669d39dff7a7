const $ = (id) => document.getElementById(id);
let busy = false, showBusy = () => {};

// A page defines STOPPED, its message for a server that has gone, and report(message), which shows an error.
async function request(path, body) {
  const isBlob = body instanceof Blob;
  const headers = { "Content-Type": isBlob ? "application/octet-stream" : "application/json" };
  const options = body && { method: "POST", headers, body: isBlob ? body : JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error(STOPPED);
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

// One action at a time, so that a double press cannot answer what has not been heard.
async function act(action) {
  if (busy) return;
  busy = true;
  showBusy();
  report("");
  try {
    await action();
  } catch (error) {
    report(error.message);
  }
  busy = false;
  showBusy();
}

