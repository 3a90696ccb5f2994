// Preloaded (node --require) into kinesis-local, which has no option for the address it listens on.
const { Server } = require("net");

// Pods cannot reach loopback, so the cluster names its own private address.
const address = process.env.SPEEDY_LISTEN_ADDRESS ?? "127.0.0.1";
const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  const callback = rest.find((argument) => typeof argument === "function");
  return listen.call(this, Number(port), address, callback);
};
