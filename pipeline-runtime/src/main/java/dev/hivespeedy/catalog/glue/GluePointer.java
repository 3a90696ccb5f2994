package dev.hivespeedy.catalog.glue;

import static java.util.Objects.requireNonNull;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.catalog.iceberg.SwappedPointer;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.CatalogLink;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.aws.AwsClientFactory;
import org.apache.iceberg.aws.AwsProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.hadoop.Configurable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;

/** An Iceberg table in Glue. It uses Iceberg's Glue operations with our client and our stores. */
public record GluePointer(CatalogLink link, CatalogLink.Glue glue, StoreIo io)
    implements SwappedPointer {
  private static final String REGION = "speedy.region";
  private static final String ENDPOINT = "speedy.endpoint";

  @Override
  public TableOperations operations() {
    Map<String, String> settings = new HashMap<>();
    settings.put(AwsProperties.CLIENT_FACTORY, Clients.class.getName());
    settings.put(CatalogProperties.FILE_IO_IMPL, DelegatingIo.class.getName());
    settings.put(AwsProperties.GLUE_CATALOG_SKIP_NAME_VALIDATION, "true");
    Optional.ofNullable(glue.catalogId())
        .ifPresent(id -> settings.put(AwsProperties.GLUE_CATALOG_ID, id));
    Optional.ofNullable(glue.region()).ifPresent(region -> settings.put(REGION, region));
    Optional.ofNullable(glue.endpoint()).ifPresent(uri -> settings.put(ENDPOINT, uri.toString()));
    var catalog =
        new org.apache.iceberg.aws.glue.GlueCatalog() {
          TableOperations operations() {
            return newTableOps(TableIdentifier.of(link.database(), link.table()));
          }
        };
    catalog.setConf(new IoConfiguration(io));
    catalog.initialize("speedy", settings);
    return catalog.operations();
  }

  @Override
  public void requireDatabase() {
    new GlueCatalog(link, glue).requireDatabase();
  }

  @Override
  public Optional<CatalogException> explain(Call operation, Throwable cause) {
    String action =
        switch (operation) {
          case READ -> "GetTable";
          case CREATE -> "CreateTable";
          case COMMIT -> "UpdateTable";
        };
    return cause instanceof AwsServiceException answer
        ? Optional.of(new GlueCalls(link.name(), glue).fault(action, null, answer))
        : Optional.empty();
  }

  /** Gives Iceberg our Glue client. It is public because Iceberg instantiates it by name. */
  public static final class Clients implements AwsClientFactory {
    private Map<String, String> settings = Map.of();

    @Override
    public void initialize(Map<String, String> given) {
      settings = given;
    }

    @Override
    public GlueClient glue() {
      URI endpoint = Optional.ofNullable(settings.get(ENDPOINT)).map(URI::create).orElse(null);
      return GlueCalls.client(new CatalogLink.Glue(settings.get(REGION), null, endpoint));
    }

    @Override
    public S3Client s3() {
      throw unused();
    }

    @Override
    public S3AsyncClient s3Async() {
      throw unused();
    }

    @Override
    public KmsClient kms() {
      throw unused();
    }

    @Override
    public DynamoDbClient dynamo() {
      throw unused();
    }

    private static UnsupportedOperationException unused() {
      return new UnsupportedOperationException("Iceberg gets only Glue's client from us");
    }
  }

  /** Delegates to a {@link StoreIo}. Iceberg creates it by name, then calls {@code setConf}. */
  public static final class DelegatingIo implements FileIO, Configurable<IoConfiguration> {
    private @Nullable FileIO io;

    @Override
    public void setConf(IoConfiguration settings) {
      io = settings.io;
    }

    /**
     * Reports every failure as a missing file. Iceberg would retry any other exception, even a
     * denied permission, for 90 seconds.
     */
    @Override
    public InputFile newInputFile(String path) {
      try {
        InputFile file = requireNonNull(io).newInputFile(path);
        file.getLength();
        return file;
      } catch (StoreException | CatalogException e) {
        throw new NotFoundException(e, "Cannot read %s", path);
      }
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return requireNonNull(io).newOutputFile(path);
    }

    @Override
    public void deleteFile(String path) {
      requireNonNull(io).deleteFile(path);
    }
  }

  /**
   * Carries the {@link StoreIo}. A Hadoop configuration is the only object that Iceberg passes from
   * a catalog to its FileIO.
   */
  public static final class IoConfiguration extends Configuration {
    private final FileIO io;

    IoConfiguration(FileIO io) {
      super(false);
      this.io = io;
    }
  }
}
