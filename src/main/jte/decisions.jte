@import dev.loci.web.*
@param DecisionsScreen page
@param PageWords say
@param Address here
!{boolean one = !here.get("id").isEmpty();}
@template.parts.decisionTabs(here = here, current = one ? null : page.tab())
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
    <p class="meta">
      @if(page.tab() == DecisionsScreen.Tab.REVIEW)
        <span>${say.count(page.total(), "suggestion")}, the most promising first.</span><span>One that you keep becomes a memory. <kbd>j</kbd> skips, and <kbd>u</kbd> undoes.</span>
      @else
        <span>${say.count(page.total(), "decision")}</span>
      @endif
    </p>
  @endif
@endif
@for(var decision : page.decisions())@template.parts.decision(it = decision, say = say, first = page.tab() == DecisionsScreen.Tab.REVIEW && !one && decision == page.decisions().getFirst())@endfor
@if(!page.onward().isEmpty() || !here.get("from").isEmpty())
  <nav class="pages" aria-label="Pages">
    @if(!here.get("from").isEmpty())<a class="button" rel="prev" href="${here.without("from").toString()}">← Back to the first</a>@endif
    @if(!page.onward().isEmpty())<a class="button" rel="next" href="${here.with("from", page.onward()).toString()}">Next →</a>@endif
  </nav>
@endif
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
