package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Passes connections on to a server, and keeps the heads of their HTTP requests. */
final class RecordingProxy implements AutoCloseable {
  private static final Pattern HEAD =
      Pattern.compile("(GET|PUT|POST|HEAD|DELETE) /\\S* HTTP/1.1\r\n(.+\r\n)+");

  private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<String> heads = new ConcurrentLinkedQueue<>();

  RecordingProxy(URI server) throws IOException {
    run(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket upstream = new Socket(server.getHost(), server.getPort());
            run(() -> pump(client, upstream, true));
            run(() -> pump(upstream, client, false));
          }
        });
  }

  URI endpoint() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  /** How many requests' heads hold the pattern. */
  long count(String pattern) {
    return heads.stream()
        .filter(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate())
        .count();
  }

  private void run(Callable<?> task) {
    threads.submit(task);
  }

  /** A client sends a request's head in one piece, and only after the last reply. */
  private Void pump(Socket from, Socket to, boolean requests) throws IOException {
    try (from;
        to) {
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[64 << 10];
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        var head = HEAD.matcher(new String(buffer, 0, Math.min(length, 4096), ISO_8859_1));
        if (requests && head.lookingAt()) {
          heads.add(head.group());
        }
        to.getOutputStream().write(buffer, 0, length);
      }
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
