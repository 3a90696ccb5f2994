// Preloaded (node --require) into kinesis-local, which has no option for the address it listens on.
const { Server } = require("net");

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  const callback = rest.find((argument) => typeof argument === "function");
  return listen.call(this, Number(port), "127.0.0.1", callback);
};
