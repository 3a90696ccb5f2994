package dev.hivespeedy.e2e.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A headless Chromium that can reach nothing but loopback. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser(Path profile) {
    var options =
        new ChromeOptions()
            .setBinary(Programs.require("chromium").toFile())
            .addArguments(
                "--headless",
                "--window-size=1200,1100",
                "--user-data-dir=" + profile,
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // It will not start as root otherwise.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.require("chromedriver").toFile())
                .build(),
            options);
  }

  public void open(String url) {
    driver.get(url);
  }

  public void follow(String link) {
    driver.findElement(By.linkText(link)).click();
  }

  public List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  public List<String> texts(String selector) {
    return all(selector).stream().map(WebElement::getText).toList();
  }

  public String source() {
    return driver.getPageSource();
  }

  public Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  public void photograph(Path png) throws IOException {
    Files.write(png, driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
