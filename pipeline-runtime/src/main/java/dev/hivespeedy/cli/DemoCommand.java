package dev.hivespeedy.cli;

@picocli.CommandLine.Command(name = "demo")
final class DemoCommand {}
