package dev.hivespeedy.e2e.servers;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * A TCP proxy on loopback. It keeps the heads of HTTP requests and, when told to, breaks
 * connections in the middle of an answer.
 */
public final class Proxy implements AutoCloseable {
  private static final Pattern HEAD =
      Pattern.compile("(GET|PUT|POST|HEAD|DELETE) /\\S* HTTP/1.1\r\n(.+\r\n)+");

  private final Queue<String> heads = new ConcurrentLinkedQueue<>();
  private final URI target;
  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private long interval;
  private long untilCut;
  private int cutsLeft;
  private int cutsMade;

  public Proxy(URI target) {
    this.target = target;
    try {
      this.listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  public URI endpoint() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  /** How many requests' heads hold the pattern. */
  public long count(String pattern) {
    return heads.stream()
        .filter(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate())
        .count();
  }

  /** From now on, cuts after every {@code bytes} of answers, {@code times} times. */
  public synchronized void cutAnswers(long bytes, int times) {
    interval = bytes;
    untilCut = bytes;
    cutsLeft = times;
  }

  public synchronized int cutsMade() {
    return cutsMade;
  }

  /** How many of {@code count} bytes may pass. Fewer mean a cut. */
  private synchronized int admit(int count) {
    if (cutsLeft == 0 || count <= untilCut) {
      untilCut -= count;
      return count;
    }
    int admitted = (int) untilCut;
    untilCut = interval;
    cutsLeft--;
    cutsMade++;
    return admitted;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(target.getHost(), target.getPort());
        threads.execute(() -> forward(client, server, false));
        threads.execute(() -> forward(server, client, true));
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void forward(Socket from, Socket to, boolean answers) {
    try (from;
        to) {
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[16 << 10];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (!answers) {
          keepHead(buffer, count);
        }
        int admitted = answers ? admit(count) : count;
        to.getOutputStream().write(buffer, 0, admitted);
        if (admitted < count) {
          return;
        }
      }
    } catch (IOException e) {
      // One side has hung up, and closing both sockets passes that on.
    }
  }

  /** A client sends a request's head in one piece, and only after the last answer. */
  private void keepHead(byte[] sent, int count) {
    var head =
        HEAD.matcher(new String(sent, 0, Math.min(count, 4096), StandardCharsets.ISO_8859_1));
    if (head.lookingAt()) {
      heads.add(head.group());
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
