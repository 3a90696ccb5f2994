package dev.hivespeedy.e2e.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Bars of CPU per row. Each group has its own scale, on which its dearest engine is full. */
final class Chart {
  private static final int LINE = 20;
  private static final int LEFT = 130;
  private static final int FULL = 420;

  private final Map<String, Map<Engine, Double>> groups = new LinkedHashMap<>();

  void add(String group, Engine engine, double cpu) {
    groups.computeIfAbsent(group, unused -> new EnumMap<>(Engine.class)).put(engine, cpu);
  }

  String svg() {
    List<String> shapes = new ArrayList<>();
    int y = LINE;
    shapes.add(text(10, y, "normal", "CPU-seconds per million rows. Shorter is better."));
    for (var group : groups.entrySet()) {
      y += LINE * 3 / 2;
      shapes.add(text(10, y, "bold", group.getKey()));
      double most = Collections.max(group.getValue().values());
      for (var bar : group.getValue().entrySet()) {
        y += LINE;
        int width = (int) Math.max(1, FULL * bar.getValue() / most);
        shapes.add(text(10, y, "normal", bar.getKey().label));
        shapes.add(
            "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>"
                .formatted(
                    LEFT, y - 12, width, bar.getKey() == Engine.SPEEDY ? "#1f6feb" : "#afb8c1"));
        shapes.add(text(LEFT + width + 6, y, "normal", "%.1f".formatted(bar.getValue())));
      }
    }
    return """
        <svg xmlns='http://www.w3.org/2000/svg' width='610' height='%d' font-family='sans-serif' font-size='13'>
        <rect width='100%%' height='100%%' fill='white'/>
        %s
        </svg>
        """
        .formatted(y + LINE, String.join("\n", shapes));
  }

  private static String text(int x, int y, String weight, String words) {
    return "<text x='%d' y='%d' font-weight='%s'>%s</text>"
        .formatted(x, y, weight, words.replace("&", "&amp;").replace("<", "&lt;"));
  }
}
