// Preloaded (node --require) into kinesis-local, to change two things for which it has no option.
const { Server } = require("net");

// The server listens on loopback. Pods cannot reach loopback, so the cluster names its own private address.
const address = process.env.SPEEDY_LISTEN_ADDRESS ?? "127.0.0.1";
const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  const callback = rest.find((argument) => typeof argument === "function");
  return listen.call(this, Number(port), address, callback);
};

// kinesis-local exits if it accepts a connection that a killed client has already reset. Such a connection has no peer.
const emit = Server.prototype.emit;
Server.prototype.emit = function (event, ...rest) {
  if (event === "connection" && rest[0].remoteAddress === undefined) {
    rest[0].destroy();
    return true;
  }
  return emit.call(this, event, ...rest);
};
