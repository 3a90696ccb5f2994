package dev.hivespeedy.store;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Finds the region for an AWS client. */
public final class AwsRegions {
  private AwsRegions() {}

  /** Returns the given region or the environment's. Throws the SDK's exception if there is none. */
  public static Region of(@Nullable String given, @Nullable URI endpoint) {
    if (given != null) {
      return Region.of(given);
    }
    if (endpoint == null) {
      return new DefaultAwsRegionProviderChain().getRegion();
    }
    // Avoid the default chain: outside AWS it waits in vain for the instance metadata service.
    return new AwsRegionProviderChain(
            new SystemSettingsRegionProvider(),
            new AwsProfileRegionProvider(),
            () -> Region.US_EAST_1)
        .getRegion();
  }
}
