@import dev.loci.web.*
@param Address here
@param DecisionsScreen.Tab current = null
<header class="top"><h1>Decisions</h1></header>
<nav class="tabs" aria-label="Decisions">
  @for(var tab : DecisionsScreen.Tab.values())
    <a href="${Address.to("/decisions").with("show", tab).with("project", here.get("project")).toString()}" aria-current="${tab == current ? "page" : null}">${tab.title}</a>
    @if(tab == DecisionsScreen.Tab.REVIEW)
      <a href="${Address.to("/rules").with("project", here.get("project")).toString()}" aria-current="${here.path().equals("/rules") ? "page" : null}">Habits and rules</a>
    @endif
  @endfor
</nav>
