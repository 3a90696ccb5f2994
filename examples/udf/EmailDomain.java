package com.example;

import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.UDF;

/** A UDF of the old style: the domain of an e-mail address, or NULL if it has none. */
public class EmailDomain extends UDF {
  public String evaluate(String address) {
    int at = address == null ? -1 : address.lastIndexOf('@');
    return at < 0 ? null : address.substring(at + 1).toLowerCase(Locale.ROOT);
  }
}
