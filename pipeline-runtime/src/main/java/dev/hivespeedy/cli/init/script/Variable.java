package dev.hivespeedy.cli.init.script;

/**
 * A variable of a script, or a macro of Airflow's.
 *
 * @param name without a prefix such as {@code hiveconf:}
 * @param value for a missing variable, the text that refers to it
 */
public record Variable(String name, String value, Origin origin) {
  /** Where a variable's value comes from. */
  public enum Origin {
    /** A SET in the script. */
    SCRIPT,
    COMMAND_LINE,
    /** Nothing gives a value, but the name is that of a time, so an example stands in for it. */
    EXAMPLE,
    /** One of Airflow's macros for the time of the run, whose day the command line gives. */
    AIRFLOW,
    /** Such a macro, for which an example stands in. */
    AIRFLOW_EXAMPLE,
    MISSING
  }

  /** Says that a missing variable, or one that is no time after all, needs a value. */
  public String askForValue() {
    return name.matches("[\\w.-]+")
        ? "the variable %1$s has no value; give it with --hivevar %1$s=VALUE".formatted(name)
        : value + " cannot be filled in; write its value, or a variable such as ${dt}";
  }
}
