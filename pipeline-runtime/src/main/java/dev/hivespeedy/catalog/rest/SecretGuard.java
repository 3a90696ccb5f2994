package dev.hivespeedy.catalog.rest;

import dev.hivespeedy.catalog.CatalogException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.HTTPHeaders.HTTPHeader;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.ImmutableHTTPRequest;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a token or a credential from leaving this host over plain HTTP.
 *
 * <p>It checks each request just before it is sent. Checking the settings would not be enough,
 * because the catalog's own configuration can replace its address, the OAuth2 server's address and
 * the token.
 *
 * @param proxied whether requests go through an HTTP proxy, so that even those for localhost may
 *     leave the host
 */
record SecretGuard(RESTClient client, boolean proxied) implements InvocationHandler {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  /**
   * A cookie that stops redirects to another origin. Iceberg's client has no setting for that, but
   * the Apache client below it follows no redirect to another scheme, host or port if the request
   * has an Authorization header or a cookie. A token request has its secret in the body and no such
   * header, so it gets this cookie.
   */
  private static final HTTPHeader SAME_ORIGIN_ONLY =
      HTTPHeader.of("Cookie", "redirects=same-origin");

  /** Wraps a client, which was built with these settings, so that all its requests are checked. */
  static RESTClient around(RESTClient client, Map<String, String> settings) {
    return new SecretGuard(client, settings.containsKey("rest.client.proxy.hostname")).asClient();
  }

  private RESTClient asClient() {
    return (RESTClient)
        Proxy.newProxyInstance(
            RESTClient.class.getClassLoader(), new Class<?>[] {RESTClient.class}, this);
  }

  /** Wraps the auth session, because every request passes through it last before it is sent. */
  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (arguments != null && arguments[0] instanceof AuthSession session) {
      return new SecretGuard(client.withAuthSession(new Guarded(session, proxied)), proxied)
          .asClient();
    }
    try {
      return method.invoke(client, arguments == null ? null : explainingRedirects(arguments));
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Object[] explainingRedirects(Object[] arguments) {
    return Stream.of(arguments)
        .map(each -> each instanceof ErrorHandler errors ? new RedirectExplainer(errors) : each)
        .toArray();
  }

  private record Guarded(AuthSession session, boolean proxied) implements AuthSession {
    @Override
    public HTTPRequest authenticate(HTTPRequest plain) {
      HTTPRequest request = session.authenticate(plain);
      boolean asksForToken = request.body() instanceof Map;
      if (asksForToken || request.headers().contains("Authorization")) {
        requireEncryptionTo(request.requestUri());
      }
      return asksForToken
          ? ImmutableHTTPRequest.builder()
              .from(request)
              .headers(request.headers().putIfAbsent(SAME_ORIGIN_ONLY))
              .build()
          : request;
    }

    private void requireEncryptionTo(URI uri) {
      boolean isLocal = !proxied && LOOPBACK.matcher(String.valueOf(uri.getHost())).matches();
      if (!isLocal && !"https".equalsIgnoreCase(uri.getScheme())) {
        throw new CatalogException.Refused(
            "The REST catalog's token or credential would travel unencrypted to %s://%s, so it was not sent. Use an https:// address there or, if the network itself encrypts, set spec.table.catalog.rest.allowSecretOverHttp: true."
                .formatted(uri.getScheme(), uri.getHost()),
            null);
      }
    }

    @Override
    public void close() {
      session.close();
    }
  }

  /** Explains a redirect that was not followed. No other redirect reaches an error handler. */
  private static final class RedirectExplainer extends ErrorHandler {
    private final ErrorHandler others;

    RedirectExplainer(ErrorHandler others) {
      this.others = others;
    }

    @Override
    public ErrorResponse parseResponse(int code, String json) {
      return isRedirect(code)
          ? ErrorResponse.builder().responseCode(code).build()
          : others.parseResponse(code, json);
    }

    @Override
    public void accept(ErrorResponse error) {
      if (isRedirect(error.code())) {
        throw new CatalogException.Refused(
            "The REST catalog or its OAuth2 server redirects to another address (%d), and a token or credential is not sent there. Put the final address in spec.table.catalog.rest.uri or ICEBERG_REST_OAUTH2_SERVER_URI."
                .formatted(error.code()),
            null);
      }
      others.accept(error);
    }

    private static boolean isRedirect(int status) {
      return status / 100 == 3;
    }
  }
}
