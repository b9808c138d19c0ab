@import dev.loci.web.*
@param Address here
<header class="top"><h1>What agents know</h1></header>
<nav class="tabs" aria-label="What agents know">
  @for(var tab : java.util.List.of(java.util.Map.entry("/brief", "The next brief"), java.util.Map.entry("/receipts", "What they were told"), java.util.Map.entry("/muted", "Muted")))
    <a href="${Address.to(tab.getKey()).with("project", here.get("project")).toString()}" aria-current="${here.path().equals(tab.getKey()) ? "page" : null}">${tab.getValue()}</a>
  @endfor
</nav>
