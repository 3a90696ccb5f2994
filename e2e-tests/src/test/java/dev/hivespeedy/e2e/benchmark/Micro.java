package dev.hivespeedy.e2e.benchmark;

import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Hands its arguments to JMH. */
@Command(name = "micro", description = "The parser and the encoder, under JMH.")
final class Micro implements Callable<Integer> {
  @Parameters(description = "JMH's own, after --, such as: -- Encoder -p codec=GZIP")
  private String[] arguments = {};

  @Override
  public Integer call() throws Exception {
    new Runner(new CommandLineOptions(arguments)).run();
    return 0;
  }
}
