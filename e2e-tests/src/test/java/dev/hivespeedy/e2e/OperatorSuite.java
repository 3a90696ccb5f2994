package dev.hivespeedy.e2e;

import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/**
 * Runs the tests that need a Kubernetes API server in one JVM, so that it starts once. The module's
 * {@code pom.xml} keeps Surefire from also running them one by one.
 */
@Suite(failIfNoTests = false)
@SelectClasses(
    names = {
      "dev.hivespeedy.e2e.operator.WebhookOutageTest",
      "dev.hivespeedy.e2e.operator.AdmissionTest",
      "dev.hivespeedy.e2e.operator.InstallationTest",
      "dev.hivespeedy.e2e.operator.MonitoringTest",
      "dev.hivespeedy.e2e.operator.NetworkPolicyTest",
      "dev.hivespeedy.e2e.operator.OperatorTest",
      "dev.hivespeedy.e2e.operator.StateTest",
      "dev.hivespeedy.e2e.operator.UpgradeTest"
    })
class OperatorSuite {}
