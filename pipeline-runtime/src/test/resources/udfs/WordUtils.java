package org.apache.commons.text;

/** Stands for the user's own version of a library that Hive Speedy has too. */
public class WordUtils {
  public static String whose() {
    return "the user's";
  }
}
