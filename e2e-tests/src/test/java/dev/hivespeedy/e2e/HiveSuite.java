package dev.hivespeedy.e2e;

import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/**
 * Runs the tests that need Hive's metastore in one JVM, so that it starts once. The module's {@code
 * pom.xml} keeps Surefire from also running them one by one.
 */
@Suite(failIfNoTests = false)
@SelectClasses(
    names = {
      "dev.hivespeedy.e2e.catalog.MetastoreTest",
      "dev.hivespeedy.e2e.catalog.MetastoreFaultsTest",
      "dev.hivespeedy.e2e.readers.HiveInsertTest"
    })
class HiveSuite {}
