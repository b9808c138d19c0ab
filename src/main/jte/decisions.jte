@import dev.loci.web.*
@param DecisionsScreen page
@param PageWords say
@param Address here
!{boolean one = !here.get("id").isEmpty();}
<header class="top"><h1>Decisions</h1></header>
<nav class="tabs" aria-label="Decisions">
  @for(var tab : DecisionsScreen.Tab.values())
    <a href="${Address.to("/decisions").with("show", tab).with("project", here.get("project")).toString()}" aria-current="${tab == page.tab() && !one ? "page" : null}">${tab.title}</a>
  @endfor
</nav>
@if(!one)
  <form class="filters" action="/decisions" data-submit-on-change>
    <input type="hidden" name="show" value="${page.tab().toString()}">
    <label class="grow">Words <input type="search" name="q" value="${here.get("q")}" placeholder="In the statement or a quote" maxlength="200"></label>
    @template.parts.projects(projects = page.projects(), chosen = here.get("project"))
    <button>Filter</button>
  </form>
  @if(page.total() == 0)
    @template.parts.empty(heading = page.tab() == DecisionsScreen.Tab.REVIEW ? "Nothing awaits review" : "Nothing here", text = @`Loci notes what agents propose, and what you accept, reject or lay down.`)
  @elseif(page.tab() != DecisionsScreen.Tab.TIMELINE)
    <p class="meta"><span>${say.count(page.total(), "decision")}</span><span><kbd>j</kbd> and <kbd>k</kbd> move between them. One that you confirm becomes a memory.</span></p>
  @endif
@endif
@for(var decision : page.decisions())@template.parts.decision(it = decision, say = say)@endfor
@for(var lineage : page.lineages())
  <section class="card">
    <p class="meta"><b>${lineage.getLast().project()}</b><span>what replaced what</span></p>
    <ol class="timeline">
      @for(var it : lineage)
        <li class="${it.supersededBy() == null ? "holds" : "replaced"}">
          <p class="meta"><span>${say.day(it.time())}</span><span class="tag ${it.supersededBy() == null ? it.status().toString() : "superseded"}">${it.status().toString()}${it.supersededBy() == null ? "" : ", since replaced"}</span></p>
          <a data-item href="${Address.decision(it.id())}">$unsafe{PageWords.html(it.statement())}</a>
        </li>
      @endfor
    </ol>
  </section>
@endfor
@template.parts.pages(paging = page.paging(), here = here)
