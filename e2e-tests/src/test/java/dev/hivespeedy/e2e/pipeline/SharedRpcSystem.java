package dev.hivespeedy.e2e.pipeline;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.AddressResolution;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;
import org.apache.flink.runtime.rpc.pekko.PekkoRpcSystemLoader;

/**
 * Gives all Flink clusters in the test's JVM one copy of Pekko's classes. Flink would unpack and
 * load them anew for each cluster, which is most of the cost of a short run. Flink finds this class
 * through {@code META-INF/services}.
 */
public final class SharedRpcSystem implements RpcSystemLoader, RpcSystem {
  private static final RpcSystem PEKKO =
      new PekkoRpcSystemLoader().loadRpcSystem(new Configuration());

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(PEKKO::close));
  }

  /** Flink tries the lowest number first, and its own loader has 0. */
  @Override
  public int getLoadPriority() {
    return -1;
  }

  @Override
  public RpcSystem loadRpcSystem(Configuration unused) {
    return this;
  }

  @Override
  public RpcServiceBuilder localServiceBuilder(Configuration settings) {
    return PEKKO.localServiceBuilder(settings);
  }

  @Override
  public RpcServiceBuilder remoteServiceBuilder(
      Configuration settings, String address, String ports) {
    return PEKKO.remoteServiceBuilder(settings, address, ports);
  }

  @Override
  public String getRpcUrl(
      String host, int port, String endpoint, AddressResolution resolution, Configuration settings)
      throws UnknownHostException {
    return PEKKO.getRpcUrl(host, port, endpoint, resolution, settings);
  }

  @Override
  public InetSocketAddress getInetSocketAddressFromRpcUrl(String url) throws Exception {
    return PEKKO.getInetSocketAddressFromRpcUrl(url);
  }

  @Override
  public long getMaximumMessageSizeInBytes(Configuration settings) {
    return PEKKO.getMaximumMessageSizeInBytes(settings);
  }
}
