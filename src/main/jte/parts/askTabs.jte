@param boolean why
<nav class="tabs" aria-label="Ask">
  <a href="/ask" aria-current="${why ? null : "page"}">A question</a>
  <a href="/why" aria-current="${why ? "page" : null}">Why this code?</a>
</nav>
